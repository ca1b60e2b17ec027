from foci_voice.cli.main import main

main()
