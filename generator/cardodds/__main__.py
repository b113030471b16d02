from cardodds.cli import main

main()
