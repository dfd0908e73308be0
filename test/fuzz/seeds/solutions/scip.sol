solution status: optimal solution found
objective value: 1100
desks 40 (obj:30)
tables 1e-3 (obj:20)
