NAME          FERRY
ROWS
 N  NET COST
 L  CAR DECK
 G  TRIPS
 E  CREW
COLUMNS
    DAY RUN   NET COST  2.5            CAR DECK  4.
              TRIPS     1
    NIGHT     NET COST  -1             CREW      1
    SPARE     CREW      2
    TUG       TRIPS     1
RHS
              CAR DECK  20             TRIPS     1
RANGES
    R 1       TRIPS     6
BOUNDS
 UP B 1       NIGHT     -4
 FR B 1       SPARE
 FX           TUG       2
 LI B 1       DAY RUN   1
 PL B 1       DAY RUN
ENDATA
