% Tests of library(c45kb). Consult two exported models with them: play_tennis as `classify` and iris as
% `flower`, and the dataset play_tennis.

:- use_module(c45kb).

:- begin_tests(c45kb).

test(tests, Class-Tests == no-[outlook = sunny, humidity = high]) :-
    case_tests([humidity = high, wind = weak, outlook = sunny], Class, Tests).
test(tests_with_a_gap, Tests == [unknown(outlook), humidity = high, wind = strong]) :-
    case_tests([humidity = high, wind = strong], no, Tests).
test(tests_with_an_unseen_value, Tests == [unseen(outlook = foggy)]) :-
    case_tests([outlook = foggy], yes, Tests).
test(tests_of_numbers, Tests == [petal_length =< 2.45]) :-
    case_tests(flower, [petal_length = 1], setosa, Tests).
test(sentence, Sentence == "play is yes because outlook is rain and wind is weak.") :-
    case_sentence([outlook = rain, wind = weak], Sentence).

test(regions, all(Region == [[outlook = sunny, humidity = high], [outlook = rain, wind = strong]])) :-
    class_region(no, [], Region).
test(regions_with_a_fixed_value, all(Region == [[outlook = sunny, humidity = high, wind = weak]])) :-
    class_region(no, [wind = weak], Region).
test(exact_intervals, [nondet, true(Region == [petal_length > 2.45, petal_length =< 4.95, petal_width = 1])]) :-
    class_region(flower, versicolor, [petal_width = 1], Region).
test(no_region, fail) :-
    class_region(no, [outlook = overcast], _).

test(individual, Class == no) :-
    individual_class(d1, Class).
test(all_individuals, all(Id == [d1, d2, d6, d8, d14])) :-
    individual_class(Id, no).

test(unknown_model, error(existence_error(c45kb_model, absent))) :-
    case_tests(absent, [], _, _).
test(unknown_attribute, error(domain_error(attribute, outlok))) :-
    class_region(_, [outlok = sunny], _).

:- end_tests(c45kb).
