"""PostgreSQL as it is hosted: with TLS, behind a pooler, and through a failover."""

import asyncio
import os
import shutil
import ssl
import subprocess
from urllib.parse import urlsplit

import psycopg
import pytest
from sqlalchemy import text

from ddz_history import schema
from ddz_history.database import Database
from ddz_history.preflight import find_problem
from ddz_launcher.ports import LOOPBACK, free_port
from ddz_protocol.internal.errors import Unavailable
from ddz_runtime.config.urls import clean_database_url
from tests.harness.ddz_command import run_ddz
from tests.harness.machines.pgbouncer import PrivatePgBouncer
from tests.harness.machines.postgres import PrivatePostgres
from tests.harness.machines.relay import Relay
from tests.history.records import bare_record
from tests.history.test_archive import Deployment


def run_sql(url, statement):
    with psycopg.connect(url, autocommit=True) as sql:
        sql.execute(statement)


def with_database(url, name):
    return urlsplit(url)._replace(path=f"/{name}").geturl()


async def test_the_options_that_hosts_print_work_and_certificates_are_checked(
    tmp_path, monkeypatch
):
    postgres = PrivatePostgres(tmp_path, ssl="on", ssl_cert_file="../cert", ssl_key_file="../key")
    request = "req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=127.0.0.1"
    await asyncio.to_thread(
        subprocess.run, ["openssl", *request.split()], cwd=postgres.folder, capture_output=True
    )
    if os.geteuid() == 0:
        shutil.chown(postgres.folder / "key", "nobody")
    certificate = str(postgres.folder / "cert")

    async def problem_with(options):
        return await find_problem(clean_database_url(f"{postgres.url}?{options}"), "ddz")

    with postgres:
        assert not await problem_with("sslmode=require&channel_binding=require&connect_timeout=9")
        assert not await problem_with(f"sslmode=verify-full&sslrootcert={certificate}")
        for variable in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
            monkeypatch.setenv(variable, "")  # So that what ddz sets is undone.
            monkeypatch.delenv(variable)
        assert "certificate verify failed" in (await problem_with("sslrootcert=system")).cause

        monkeypatch.delenv("SSL_CERT_FILE", raising=False)
        trusting_it = ssl.get_default_verify_paths()._replace(cafile=certificate)
        monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: trusting_it)
        assert not await problem_with("sslrootcert=system")


async def test_archives_come_and_go_behind_pgbouncer(servers, namespace, tmp_path):
    with PrivatePgBouncer(servers.postgres_url, tmp_path) as pooler:
        async with Deployment(servers.redis_url, pooler.url, namespace) as ddz:
            players = await ddz.three()
            for _ in range(2):
                archive = ddz.archive()
                for _ in range(7):  # psycopg would prepare a statement on its sixth use.
                    await ddz.play(players, bare_record())
                    await ddz.catch_up(archive)
                await archive.context.history.database.close()
            assert (await ddz.totals(players[0])).rated_games == 14


async def test_the_archive_goes_on_once_a_read_only_database_is_writable(servers, namespace):
    server, name = servers.postgres_url, f'"{namespace}"'
    # The encoding is that of a server which was set up with no locale.
    run_sql(server, f"CREATE DATABASE {name} ENCODING SQL_ASCII LOCALE 'C' TEMPLATE template0")
    async with Deployment(servers.redis_url, with_database(server, namespace), namespace) as ddz:
        await ddz.catch_up()
        await ddz.play(await ddz.three(), bare_record())
        run_sql(server, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        archive = ddz.archive()
        with pytest.raises(Unavailable, match="read-only"):
            await archive.step()
        run_sql(server, f"ALTER DATABASE {name} RESET default_transaction_read_only")
        await archive.step()
        assert await ddz.count(schema.games) == 1


async def test_a_cancelled_write_ends_though_the_server_is_silent(servers, namespace):
    async with Relay.before(servers.postgres_url) as link:
        database, has_begun = Database(link.url, namespace), asyncio.Event()

        async def write():
            async with database.writing(patience_seconds=None) as sql:
                link.go_silent()
                has_begun.set()
                await sql.execute(text("SELECT 1"))

        writing = asyncio.create_task(write())
        await has_begun.wait()
        writing.cancel()
        with pytest.raises(asyncio.CancelledError):
            await writing
        await database.close()


async def test_a_refusal_is_told_from_a_server_that_is_away(servers, namespace):
    server = servers.postgres_url
    run_sql(server, f"CREATE ROLE \"{namespace}\" LOGIN PASSWORD 'a#b?c@d 5%'")
    stranger = f"postgresql://{namespace}:a#b?c@d 5%@{server.partition('@')[2]}"
    for url, words, may_pass in [
        (with_database(server, "absent"), 'database "absent" does not exist', False),
        (clean_database_url(stranger), "may not use or create the schema", False),
        (f"postgresql://{LOOPBACK}:{free_port()}/ddz", "refused", True),
    ]:
        problem = await find_problem(url, namespace)
        assert (words in problem.cause, problem.may_pass) == (True, may_pass), problem


def test_ddz_up_stops_at_a_wrong_password_and_says_so(servers, tmp_path):
    url = servers.postgres_url.replace(urlsplit(servers.postgres_url).password, "hunter2")
    ended = run_ddz(tmp_path, "up", "--port=0", DDZ_DATABASE_URL=url, DDZ_COLOUR="red")
    assert ended.returncode != 0
    assert "password authentication failed" in ended.stderr
    assert "DDZ_COLOUR" in ended.stdout
    assert "hunter2" not in ended.stdout + ended.stderr
