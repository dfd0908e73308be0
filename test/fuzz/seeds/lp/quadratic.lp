Minimize
 risk: - 0.5 w[1] + [ 2 w[1]^2 - w[1] * w[2] + 1.5 w[2] ^ 2
   + 0.25 w[2] * elm ] / 2 - [-3 elm*elm]/2 + 2
Subject To
 budget: w[1] + w[2] = 1
Bounds
 elm <= 4
End
