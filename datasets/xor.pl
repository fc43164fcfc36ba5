% The exclusive or of a and b, beside a constant: no test has any gain at the root.

dataset(xor).

attribute(a, [0, 1]).
attribute(b, [0, 1]).
attribute(constant, [same]).

class(result, [0, 1]).

example(x1, 0, [0, 0, same]).
example(x2, 1, [0, 1, same]).
example(x3, 1, [1, 0, same]).
example(x4, 0, [1, 1, same]).
