% Canadian labour contracts of 1987 and 1988, good or bad. A third of the values are missing.
%
% From the Collective Bargaining Review of Labour Canada. Donated to the UCI Machine Learning Repository by
% Stan Matwin, University of Ottawa. The values are those of Weka's labor.arff.

dataset(labor).

attribute(duration, continuous).
attribute(wage_increase_first_year, continuous).
attribute(wage_increase_second_year, continuous).
attribute(wage_increase_third_year, continuous).
attribute(cost_of_living_adjustment, [none, tcf, tc]).
attribute(working_hours, continuous).
attribute(pension, [none, ret_allw, empl_contr]).
attribute(standby_pay, continuous).
attribute(shift_differential, continuous).
attribute(education_allowance, [yes, no]).
attribute(statutory_holidays, continuous).
attribute(vacation, [below_average, average, generous]).
attribute(longterm_disability_assistance, [yes, no]).
attribute(contribution_to_dental_plan, [none, half, full]).
attribute(bereavement_assistance, [yes, no]).
attribute(contribution_to_health_plan, [none, half, full]).

class(class, [bad, good]).

example(1,  good, [1, 5,   _,   _,   _,    40, _,          _,  2,  _,   11, average,       _,   _,    yes, _]).
example(2,  good, [2, 4.5, 5.8, _,   _,    35, ret_allw,   _,  _,  yes, 11, below_average, _,   full, _,   full]).
example(3,  good, [_, _,   _,   _,   _,    38, empl_contr, _,  5,  _,   11, generous,      yes, half, yes, half]).
example(4,  good, [3, 3.7, 4,   5,   tc,   _,  _,          _,  _,  yes, _,  _,             _,   _,    yes, _]).
example(5,  good, [3, 4.5, 4.5, 5,   _,    40, _,          _,  _,  _,   12, average,       _,   half, yes, half]).
example(6,  good, [2, 2,   2.5, _,   _,    35, _,          _,  6,  yes, 12, average,       _,   _,    _,   _]).
example(7,  good, [3, 4,   5,   5,   tc,   _,  empl_contr, _,  _,  _,   12, generous,      yes, none, yes, half]).
example(8,  good, [3, 6.9, 4.8, 2.3, _,    40, _,          _,  3,  _,   12, below_average, _,   _,    _,   _]).
example(9,  good, [2, 3,   7,   _,   _,    38, _,          12, 25, yes, 11, below_average, yes, half, yes, _]).
example(10, good, [1, 5.7, _,   _,   none, 40, empl_contr, _,  4,  _,   11, generous,      yes, full, _,   _]).
example(11, good, [3, 3.5, 4,   4.6, none, 36, _,          _,  3,  _,   13, generous,      _,   _,    yes, full]).
example(12, good, [2, 6.4, 6.4, _,   _,    38, _,          _,  4,  _,   15, _,             _,   full, _,   _]).
example(13, bad,  [2, 3.5, 4,   _,   none, 40, _,          _,  2,  no,  10, below_average, no,  half, _,   half]).
example(14, good, [3, 3.5, 4,   5.1, tcf,  37, _,          _,  4,  _,   13, generous,      _,   full, yes, full]).
example(15, good, [1, 3,   _,   _,   none, 36, _,          _,  10, no,  11, generous,      _,   _,    _,   _]).
example(16, good, [2, 4.5, 4,   _,   none, 37, empl_contr, _,  _,  _,   11, average,       _,   full, yes, _]).
example(17, good, [1, 2.8, _,   _,   _,    35, _,          _,  2,  _,   12, below_average, _,   _,    _,   _]).
example(18, bad,  [1, 2.1, _,   _,   tc,   40, ret_allw,   2,  3,  no,  9,  below_average, yes, half, _,   none]).
example(19, bad,  [1, 2,   _,   _,   none, 38, none,       _,  _,  yes, 11, average,       no,  none, no,  none]).
example(20, good, [2, 4,   5,   _,   tcf,  35, _,          13, 5,  _,   15, generous,      _,   _,    _,   _]).
example(21, good, [2, 4.3, 4.4, _,   _,    38, _,          _,  4,  _,   12, generous,      _,   full, _,   full]).
example(22, bad,  [2, 2.5, 3,   _,   _,    40, none,       _,  _,  _,   11, below_average, _,   _,    _,   _]).
example(23, good, [3, 3.5, 4,   4.6, tcf,  27, _,          _,  _,  _,   _,  _,             _,   _,    _,   _]).
example(24, good, [2, 4.5, 4,   _,   _,    40, _,          _,  4,  _,   10, generous,      _,   half, _,   full]).
example(25, good, [1, 6,   _,   _,   _,    38, _,          8,  3,  _,   9,  generous,      _,   _,    _,   _]).
example(26, bad,  [3, 2,   2,   2,   none, 40, none,       _,  _,  _,   10, below_average, _,   half, yes, full]).
example(27, good, [2, 4.5, 4.5, _,   tcf,  _,  _,          _,  _,  yes, 10, below_average, yes, none, _,   half]).
example(28, good, [2, 3,   3,   _,   none, 33, _,          _,  _,  yes, 12, generous,      _,   _,    yes, full]).
example(29, good, [2, 5,   4,   _,   none, 37, _,          _,  5,  no,  11, below_average, yes, full, yes, full]).
example(30, bad,  [3, 2,   2.5, _,   _,    35, none,       _,  _,  _,   10, average,       _,   _,    yes, full]).
example(31, good, [3, 4.5, 4.5, 5,   none, 40, _,          _,  _,  no,  11, average,       _,   half, _,   _]).
example(32, bad,  [3, 3,   2,   2.5, tc,   40, none,       _,  5,  no,  10, below_average, yes, half, yes, full]).
example(33, bad,  [2, 2.5, 2.5, _,   _,    38, empl_contr, _,  _,  _,   10, average,       _,   _,    _,   _]).
example(34, bad,  [2, 4,   5,   _,   none, 40, none,       _,  3,  no,  10, below_average, no,  none, _,   none]).
example(35, bad,  [3, 2,   2.5, 2.1, tc,   40, none,       2,  1,  no,  10, below_average, no,  half, yes, full]).
example(36, bad,  [2, 2,   2,   _,   none, 40, none,       _,  _,  no,  11, average,       yes, none, yes, full]).
example(37, bad,  [1, 2,   _,   _,   tc,   40, ret_allw,   4,  0,  no,  11, generous,      no,  none, no,  none]).
example(38, bad,  [1, 2.8, _,   _,   none, 38, empl_contr, 2,  3,  no,  9,  below_average, yes, half, _,   none]).
example(39, bad,  [3, 2,   2.5, 2,   _,    37, empl_contr, _,  _,  _,   10, average,       _,   _,    yes, none]).
example(40, good, [2, 4.5, 4,   _,   none, 40, _,          _,  4,  _,   12, average,       yes, full, yes, half]).
example(41, bad,  [1, 4,   _,   _,   none, _,  none,       _,  _,  yes, 11, average,       no,  none, no,  none]).
example(42, bad,  [2, 2,   3,   _,   none, 38, empl_contr, _,  _,  yes, 12, generous,      yes, none, yes, full]).
example(43, bad,  [2, 2.5, 2.5, _,   tc,   39, empl_contr, _,  _,  _,   12, average,       _,   _,    yes, _]).
example(44, bad,  [2, 2.5, 3,   _,   tcf,  40, none,       _,  _,  _,   11, below_average, _,   _,    yes, _]).
example(45, bad,  [2, 4,   4,   _,   none, 40, none,       _,  3,  _,   10, below_average, no,  none, _,   none]).
example(46, bad,  [2, 4.5, 4,   _,   _,    40, _,          _,  2,  no,  10, below_average, no,  half, _,   half]).
example(47, good, [2, 4.5, 4,   _,   none, 40, _,          _,  5,  _,   11, average,       _,   full, yes, full]).
example(48, good, [2, 4.6, 4.6, _,   tcf,  38, _,          _,  _,  _,   _,  _,             yes, half, _,   half]).
example(49, good, [2, 5,   4.5, _,   none, 38, _,          14, 5,  _,   11, below_average, yes, _,    _,   full]).
example(50, good, [2, 5.7, 4.5, _,   none, 40, ret_allw,   _,  _,  _,   11, average,       yes, full, yes, full]).
example(51, good, [2, 7,   5.3, _,   _,    _,  _,          _,  _,  _,   11, _,             yes, full, _,   _]).
example(52, good, [3, 2,   3,   _,   tcf,  _,  empl_contr, _,  _,  yes, _,  _,             yes, half, yes, _]).
example(53, good, [3, 3.5, 4,   4.5, tcf,  35, _,          _,  _,  _,   13, generous,      _,   _,    yes, full]).
example(54, good, [3, 4,   3.5, _,   none, 40, empl_contr, _,  6,  _,   11, average,       yes, full, _,   full]).
example(55, good, [3, 5,   4.4, _,   none, 38, empl_contr, 10, 6,  _,   11, generous,      yes, _,    _,   full]).
example(56, good, [3, 5,   5,   5,   _,    40, _,          _,  _,  _,   12, average,       _,   half, yes, half]).
example(57, good, [3, 6,   6,   4,   _,    35, _,          _,  14, _,   9,  generous,      yes, full, yes, full]).
