# By name.
=obj= 1100
desks 40
"oak table" 0.5 # rounded
