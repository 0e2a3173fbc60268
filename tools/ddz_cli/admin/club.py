"""The `ddz admin` commands about invitations, and about who may use the console."""

from typing import Annotated, Literal

import typer

from ddz_cli.admin.running import DATA, AsJson, DataDir, Reason, run

commands = typer.Typer()
staff = typer.Typer(help="Who may use the console.", no_args_is_help=True)
commands.add_typer(staff, name="staff")

Role = Literal["viewer", "moderator", "admin"]


@commands.command()
def invite(
    context: typer.Context,
    uses: Annotated[int, typer.Option(min=1, max=10_000, help="How many may sign up.")] = 1,
    days: Annotated[float, typer.Option(min=0.00001, max=3_650, help="How long it lasts.")] = 7,
    reason: Annotated[str, typer.Option(help="Whom it is for.")] = "",
    as_json: AsJson = False,
    data_dir: DataDir = DATA,
) -> None:
    """Print the code of a new invitation, and its link if DDZ_PUBLIC_URL is set."""
    from ddz_admin.invitations import invite
    from ddz_runtime.config.settings import load_settings

    public_url = load_settings().public_url
    run(context, as_json, data_dir, lambda acting: invite(acting, uses, days, reason, public_url))


@commands.command()
def invitations(context: typer.Context, as_json: AsJson = False, data_dir: DataDir = DATA) -> None:
    """The invitations that can still be used."""
    from ddz_admin.invitations import list_open

    run(context, as_json, data_dir, lambda acting: list_open(acting.store))


@commands.command()
def withdraw(
    context: typer.Context,
    invitation: Annotated[str, typer.Argument(help="Its code, link or id.")],
    reason: Reason = "",
    as_json: AsJson = False,
    data_dir: DataDir = DATA,
) -> None:
    """Withdraw an invitation. Those who have used it stay."""
    from ddz_admin.invitations import withdraw

    run(context, as_json, data_dir, lambda acting: withdraw(acting, invitation, reason))


@staff.command("list")
def list_staff(context: typer.Context, as_json: AsJson = False, data_dir: DataDir = DATA) -> None:
    """Everybody on the staff."""
    from ddz_admin.staff import list_all

    run(context, as_json, data_dir, lambda acting: list_all(acting.store))


@staff.command()
def add(
    context: typer.Context,
    name: str,
    role: Annotated[Role, typer.Option(case_sensitive=False)],
    reason: Reason = "",
    as_json: AsJson = False,
    data_dir: DataDir = DATA,
) -> None:
    """Make an account for the console, and print its password."""
    from ddz_admin.staff import add

    run(context, as_json, data_dir, lambda acting: add(acting, name, role, reason))


@staff.command()
def role(
    context: typer.Context,
    name: str,
    role: Annotated[Role, typer.Argument(case_sensitive=False)],
    reason: Reason = "",
    as_json: AsJson = False,
    data_dir: DataDir = DATA,
) -> None:
    """Give somebody another role, which signs them out."""
    from ddz_admin.staff import set_role

    run(context, as_json, data_dir, lambda acting: set_role(acting, name, role, reason))


@staff.command()
def remove(
    context: typer.Context,
    name: str,
    reason: Reason = "",
    as_json: AsJson = False,
    data_dir: DataDir = DATA,
) -> None:
    """Take somebody off the staff. The last admin cannot be."""
    from ddz_admin.staff import set_role

    run(context, as_json, data_dir, lambda acting: set_role(acting, name, None, reason))


@staff.command()
def reset(
    context: typer.Context,
    name: str,
    reason: Reason = "",
    as_json: AsJson = False,
    data_dir: DataDir = DATA,
) -> None:
    """For a lost password or phone: print a new password, and turn the second step off."""
    from ddz_admin.staff import reset

    run(context, as_json, data_dir, lambda acting: reset(acting, name, reason))
