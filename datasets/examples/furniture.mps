* A furniture workshop plans one week, for the most profit.
*
* It makes five products from timber, in three departments. It can pay for overtime in two of
* them, order extra timber, and buy chairs from another workshop. Quantities may be fractional.
*
*                 chair  table   desk  shelf  cabinet   available
*   margin ($)       45    170    210     60      260
*   timber (m2)       1      4      5      3        6   900, and up to 200 more at $12
*   cutting (h)     0.5      1    1.5    0.5        2   280, and up to 40 more at $30
*   assembly (h)      1      2      3    0.5        4   520, and up to 80 more at $35
*   finishing (h)   0.5    1.5      1    0.5        2   300
*
* A bought chair leaves a margin of $8. Every table is sold with at least four chairs, and 30
* desks are already promised. The market takes at most 400 chairs, 70 desks, 120 shelves and
* 40 cabinets.
NAME          FURNITURE
OBJSENSE
    MAX
ROWS
 N  profit
 L  timber
 L  cutting
 L  assembly
 L  finishing
 G  chairs_per_table
 L  chair_market
COLUMNS
    chairs             profit      45    timber             1
    chairs             cutting    0.5    assembly           1
    chairs             finishing  0.5    chairs_per_table   1
    chairs             chair_market 1
    tables             profit     170    timber             4
    tables             cutting      1    assembly           2
    tables             finishing  1.5    chairs_per_table  -4
    desks              profit     210    timber             5
    desks              cutting    1.5    assembly           3
    desks              finishing    1
    shelves            profit      60    timber             3
    shelves            cutting    0.5    assembly         0.5
    shelves            finishing  0.5
    cabinets           profit     260    timber             6
    cabinets           cutting      2    assembly           4
    cabinets           finishing    2
    bought_chairs      profit       8    chairs_per_table   1
    bought_chairs      chair_market 1
    extra_timber       profit     -12    timber            -1
    cutting_overtime   profit     -30    cutting           -1
    assembly_overtime  profit     -35    assembly          -1
RHS
    limit              timber     900    cutting          280
    limit              assembly   520    finishing        300
    limit              chair_market 400
BOUNDS
 LO bound              desks               30
 UP bound              desks               70
 UP bound              shelves            120
 UP bound              cabinets            40
 UP bound              extra_timber       200
 UP bound              cutting_overtime    40
 UP bound              assembly_overtime   80
ENDATA
