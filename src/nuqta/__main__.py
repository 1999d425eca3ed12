from nuqta.cli import main

main()
