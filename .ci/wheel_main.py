"""What `python -m lab07_wheel` runs once the script is installed as a folder."""

from lab07_wheel import main

main()
