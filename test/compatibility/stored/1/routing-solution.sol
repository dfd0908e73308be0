Route #1: 1 2
Route #2: 5 6 3 4
Cost 35489.51342298053
