from ddz_cli.main import main

main()
