NAME          BLEND
OBJSENSE
    MAX
ROWS
 N  NET GAIN
COLUMNS
    RED OAK   NET GAIN  3
    ASH       NET GAIN  2
ENDATA
NAME          BLEND
QMATRIX
    RED OAK   RED OAK   -2             ASH       0.5
    ASH       RED OAK   0.5
    ASH       ASH       -1.5
ENDATA
