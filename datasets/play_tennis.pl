% Quinlan's fourteen days: is the weather fit for tennis?
%
% From J. R. Quinlan, "Induction of Decision Trees", Machine Learning 1 (1986), by way of Weka's
% weather.nominal.arff. The names are those of T. Mitchell, Machine Learning (1997).

dataset(play_tennis).

attribute(outlook, [sunny, overcast, rain]).
attribute(temperature, [hot, mild, cool]).
attribute(humidity, [high, normal]).
attribute(wind, [weak, strong]).

class(play, [yes, no]).

example(d1,  [sunny,    hot,  high,   weak]).
example(d2,  [sunny,    hot,  high,   strong]).
example(d3,  [overcast, hot,  high,   weak]).
example(d4,  [rain,     mild, high,   weak]).
example(d5,  [rain,     cool, normal, weak]).
example(d6,  [rain,     cool, normal, strong]).
example(d7,  [overcast, cool, normal, strong]).
example(d8,  [sunny,    mild, high,   weak]).
example(d9,  [sunny,    cool, normal, weak]).
example(d10, [rain,     mild, normal, weak]).
example(d11, [sunny,    mild, normal, strong]).
example(d12, [overcast, mild, high,   strong]).
example(d13, [overcast, hot,  normal, weak]).
example(d14, [rain,     mild, high,   strong]).

classof(d1, no).
classof(d2, no).
classof(d3, yes).
classof(d4, yes).
classof(d5, yes).
classof(d6, no).
classof(d7, yes).
classof(d8, no).
classof(d9, yes).
classof(d10, yes).
classof(d11, yes).
classof(d12, yes).
classof(d13, yes).
classof(d14, no).
