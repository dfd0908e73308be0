* Every section, in free form.
NAME bakery
OBJSENSE
 MAX
OBJNAME
 profit
ROWS
 N spare
 N profit
 L oven
 G order
 E mix
COLUMNS
 m1 'MARKER' 'INTORG'
 loaves profit 3 oven 2
 loaves order 1
 m2 'MARKER' 'INTEND'
 rolls profit 1.5 oven .5
 cakes profit 4D0 mix 1 $ by weight
 rolls mix -1 spare 7
 buns oven 1e-1
RHS
 rhs oven 40 order 2
 rhs profit -10
 other oven 50
RANGES
 rng mix -3 oven 35
BOUNDS
 UP bnd loaves 12
 LO bnd rolls -2
 UI bnd rolls 1e30
 MI bnd cakes
 UP bnd cakes 9
 BV bnd buns
ENDATA
