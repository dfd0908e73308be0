\ Every section.
Maximize
 profit: 3 loaves + 1.5 rolls + 4 cakes + 10
Subject To
 oven: 2 loaves + .5 rolls + 1e-1 buns <= 40
 order: loaves >= 2
 mix: -3 <= cakes - rolls <= 0
 loaves + 2 * buns + 1 = 7
Bounds
 loaves <= 12
 -2 <= rolls <= +inf
 cakes free
Generals
 loaves rolls
Binaries
 buns
End
