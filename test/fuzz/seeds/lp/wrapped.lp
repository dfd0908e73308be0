min
cost
: 2x[1,-2] - bin
+ 0 end
s.t.
c2: x[1,-2] +
 bin => 1
4 >= end - -bin + bin
cap-1: 3 end =< 1e30
bound
bin <= -1
1 = end
gen
  bin
semi
end
