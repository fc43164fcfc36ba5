% Which contact lenses to fit, if any, for every combination of four attributes.
%
% J. Cendrowska, "PRISM: An algorithm for inducing modular rules" (1987). Donated to the UCI Machine Learning
% Repository by Benoit Julien. The values are those of Weka's contact-lenses.arff.

dataset(contact_lenses).

attribute(age, [young, pre_presbyopic, presbyopic]).
attribute(spectacle_prescrip, [myope, hypermetrope]).
attribute(astigmatism, [no, yes]).
attribute(tear_prod_rate, [reduced, normal]).

class(contact_lenses, [soft, hard, none]).

example(1,  none, [young,          myope,        no,  reduced]).
example(2,  soft, [young,          myope,        no,  normal]).
example(3,  none, [young,          myope,        yes, reduced]).
example(4,  hard, [young,          myope,        yes, normal]).
example(5,  none, [young,          hypermetrope, no,  reduced]).
example(6,  soft, [young,          hypermetrope, no,  normal]).
example(7,  none, [young,          hypermetrope, yes, reduced]).
example(8,  hard, [young,          hypermetrope, yes, normal]).
example(9,  none, [pre_presbyopic, myope,        no,  reduced]).
example(10, soft, [pre_presbyopic, myope,        no,  normal]).
example(11, none, [pre_presbyopic, myope,        yes, reduced]).
example(12, hard, [pre_presbyopic, myope,        yes, normal]).
example(13, none, [pre_presbyopic, hypermetrope, no,  reduced]).
example(14, soft, [pre_presbyopic, hypermetrope, no,  normal]).
example(15, none, [pre_presbyopic, hypermetrope, yes, reduced]).
example(16, none, [pre_presbyopic, hypermetrope, yes, normal]).
example(17, none, [presbyopic,     myope,        no,  reduced]).
example(18, none, [presbyopic,     myope,        no,  normal]).
example(19, none, [presbyopic,     myope,        yes, reduced]).
example(20, hard, [presbyopic,     myope,        yes, normal]).
example(21, none, [presbyopic,     hypermetrope, no,  reduced]).
example(22, soft, [presbyopic,     hypermetrope, no,  normal]).
example(23, none, [presbyopic,     hypermetrope, yes, reduced]).
example(24, none, [presbyopic,     hypermetrope, yes, normal]).
