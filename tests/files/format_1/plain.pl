% c45kb model, format 1
% A decision tree for species in iris, learned by j48.
%
%   SepalLength  sepal_length: a number
%   SepalWidth   sepal_width: a number
%   PetalLength  petal_length: a number
%   PetalWidth   petal_width: a number
%   Species      species (the class): setosa, versicolor, virginica
%
%   ?- classify(0, 0, 4.9, 1.7, Species).
%
% classify has a clause for each leaf, and gives a complete case one answer.

classify(_, _, _, PetalWidth, setosa) :- PetalWidth =< 0.6. % 50 examples
classify(_, _, PetalLength, PetalWidth, versicolor) :-
    PetalWidth > 0.6,
    PetalWidth =< 1.7,
    PetalLength =< 4.9. % 48 examples
classify(_, _, PetalLength, PetalWidth, virginica) :- PetalWidth > 0.6, PetalWidth =< 1.5, PetalLength > 4.9. % 3 examples
classify(_, _, PetalLength, PetalWidth, versicolor) :- PetalWidth > 1.5, PetalWidth =< 1.7, PetalLength > 4.9. % 3 examples
classify(_, _, _, PetalWidth, virginica) :- PetalWidth > 1.7. % 46 examples

% The statistics. They are here for c45kb, which reads this file as a model until the rules are edited.
% | classify_format(1).
% | classify_property(kind, tree).
% | classify_property(dataset, iris).
% | classify_property(target, species).
% | classify_property(algorithm, j48).
% | classify_property(prune, true).
% | classify_property(confidence, 0.25).
% | classify_property(min_population, 2).
% | classify_class(setosa, 1).
% | classify_class(versicolor, 2).
% | classify_class(virginica, 3).
% | classify_attribute(sepal_length, 1, continuous).
% | classify_attribute(sepal_width, 2, continuous).
% | classify_attribute(petal_length, 3, continuous).
% | classify_attribute(petal_width, 4, continuous).
% | classify_node(1, setosa, 150, [50, 50, 50]).
% | classify_node(2, setosa, 50, [50, 0, 0]).
% | classify_node(3, versicolor, 100, [0, 50, 50]).
% | classify_node(4, versicolor, 54, [0, 49, 5]).
% | classify_node(5, virginica, 46, [0, 1, 45]).
% | classify_node(6, versicolor, 48, [0, 47, 1]).
% | classify_node(7, virginica, 6, [0, 2, 4]).
% | classify_node(8, virginica, 3, [0, 0, 3]).
% | classify_node(9, versicolor, 3, [0, 2, 1]).
% | classify_threshold(1, 4, 0.6, 2, 3).
% | classify_threshold(3, 4, 1.7, 4, 5).
% | classify_threshold(4, 3, 4.9, 6, 7).
% | classify_threshold(7, 4, 1.5, 8, 9).
% | classify_checksum(148086520).
