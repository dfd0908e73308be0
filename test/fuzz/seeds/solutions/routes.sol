Route #1: 2 1
Route #2:
Route #3: 3 4
Cost 12.5
