from climcheck.cli import main

main()
