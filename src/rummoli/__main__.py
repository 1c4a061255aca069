from rummoli.cli import main

main()
