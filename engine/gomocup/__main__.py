from engine.gomocup import main

main()
