% c45kb model, format 1
% A list of rules for play in play_tennis, learned by rules.
%
%   Outlook      outlook: sunny, overcast, rain
%   Temperature  temperature: hot, mild, cool
%   Humidity     humidity: high, normal
%   Wind         wind: weak, strong
%   Play         play (the class): yes, no
%
%   ?- classify(sunny, hot, high, weak, Play).
%   ?- classify_case([humidity = high, outlook = sunny], Play).
%   ?- classify_distribution([humidity = high, outlook = sunny], Pairs).
%
% The first clause of classify_rule that matches decides, and the last is the default.
% The other predicates walk the statistics below, so they also take missing values (_), and editing classify_rule
% does not change them. The form to edit by hand is the one that --plain exports.

classify_rule(sunny, _, high, _, no).       % 3 examples
classify_rule(rain, _, _, strong, no).      % 2 examples
classify_rule(_, _, _, _, yes).             % 9 examples

classify(Outlook, Temperature, Humidity, Wind, Play) :-
    classify_case([outlook = Outlook, temperature = Temperature, humidity = Humidity, wind = Wind], Play).

% The statistics.

% classify_format(Version)
classify_format(1).

% classify_property(Key, Value)
classify_property(kind, rules).
classify_property(dataset, play_tennis).
classify_property(target, play).
classify_property(algorithm, rules).
classify_property(prune, true).
classify_property(confidence, 0.25).
classify_property(min_population, 2).

% classify_class(Class, Rank): the least rank wins a tie
classify_class(yes, 1).
classify_class(no, 2).

% classify_attribute(Name, Position, Type)
classify_attribute(outlook, 1, discrete).
classify_attribute(temperature, 2, discrete).
classify_attribute(humidity, 3, discrete).
classify_attribute(wind, 4, discrete).

% classify_value(Position, Value)
classify_value(1, sunny).
classify_value(1, overcast).
classify_value(1, rain).
classify_value(2, hot).
classify_value(2, mild).
classify_value(2, cool).
classify_value(3, high).
classify_value(3, normal).
classify_value(4, weak).
classify_value(4, strong).

% classify_letter(Code, SmallCode): the capitals beyond ASCII
classify_letter(_, _) :- fail.

% classify_node(Node, Class, Mass, Counts): a count for each class, as listed
classify_node(1, no, 3, [0, 3]).
classify_node(2, no, 2, [0, 2]).
classify_node(3, yes, 9, [9, 0]).

% classify_condition(Node, Position, Relation, Bound): each node is a rule
classify_condition(1, 3, one_of, 1).
classify_condition(1, 1, one_of, 2).
classify_condition(2, 4, one_of, 3).
classify_condition(2, 1, one_of, 4).

% classify_group(Group, Value)
classify_group(1, high).
classify_group(2, sunny).
classify_group(3, strong).
classify_group(4, rain).

% The clauses that walk the statistics.

classify_case(Case, Class) :-
    classify_known(Case, Known),
    classify_decide(Known, Answer),
    Class = Answer.

classify_distribution(Case, Pairs) :-
    classify_known(Case, Known),
    classify_weights(Known, Weights),
    classify_sum(Weights, 0.0, Total),
    findall(Class, classify_class(Class, _), Classes),
    classify_shares(Classes, Weights, Total, Answer),
    Pairs = Answer.

% Known has a Position-Value pair for each value of the case that is not missing.
classify_known(Case, Known) :-
    classify_pairs(Case, Pairs),
    keysort(Pairs, Known),
    classify_distinct(Known).

classify_pairs(Case, Pairs) :-
    (   var(Case)
    ->  throw(error(instantiation_error, _))
    ;   Case = [Binding|Bindings]
    ->  classify_binding(Binding, Position, Type, Value),
        (   classify_missing(Value)
        ->  Pairs = Rest
        ;   classify_check(Type, Position, Value),
            Pairs = [Position-Value|Rest]
        ),
        classify_pairs(Bindings, Rest)
    ;   Case == []
    ->  Pairs = []
    ;   throw(error(type_error(list, Case), _))
    ).

classify_binding(Binding, Position, Type, Value) :-
    (   nonvar(Binding),
        (   Binding = (Name = Value)
        ;   Binding = Name-Value
        ),
        nonvar(Name)
    ->  (   classify_attribute(Name, Position, Type)
        ->  true
        ;   throw(error(domain_error(attribute, Name), _))
        )
    ;   throw(error(type_error(pair, Binding), _))
    ).

classify_distinct(Known) :-
    (   Known = [Position-_, Position-_|_],
        classify_attribute(Name, Position, _)
    ->  throw(error(domain_error(attribute_given_once, Name), _))
    ;   Known = [_|Rest]
    ->  classify_distinct(Rest)
    ;   true
    ).

classify_missing(Value) :-
    (   var(Value)
    ->  true
    ;   float(Value),
        \+ Value >= 0,
        \+ Value < 0
    ).

classify_check(continuous, _, Value) :-
    (   number(Value)
    ->  true
    ;   throw(error(type_error(number, Value), _))
    ).
classify_check(discrete, Position, Value) :-
    (   \+ ground(Value)
    ->  throw(error(instantiation_error, _))
    ;   classify_value(Position, Value)
    ->  true
    ;   atom(Value),
        classify_value(Position, Declared),
        atom(Declared),
        atom_codes(Value, Codes),
        atom_codes(Declared, DeclaredCodes),
        classify_alike(Codes, DeclaredCodes)
    ->  throw(error(domain_error(Declared, Value), _))
    ;   true
    ).

% The same letters, small or capital.
classify_alike([], []).
classify_alike([Code|Codes], [Other|Others]) :-
    classify_small(Code, Small),
    classify_small(Other, Small),
    classify_alike(Codes, Others).

classify_small(Code, Small) :-
    (   Code >= 0'A,
        Code =< 0'Z
    ->  Small is Code + 32
    ;   classify_letter(Code, Letter)
    ->  Small = Letter
    ;   Small = Code
    ).

classify_lookup([Key-Found|Known], Position, Value) :-
    (   Key == Position
    ->  Value = Found
    ;   classify_lookup(Known, Position, Value)
    ).

classify_sum([], Total, Total).
classify_sum([Weight|Weights], Sum0, Total) :-
    Sum is Sum0 + Weight,
    classify_sum(Weights, Sum, Total).

classify_shares([], [], _, []).
classify_shares([Class|Classes], [Weight|Weights], Total, [Class-Share|Pairs]) :-
    Share is Weight / Total,
    classify_shares(Classes, Weights, Total, Pairs).

classify_decide(Known, Class) :-
    classify_first(Known, Class, _).

classify_weights(Known, Counts) :-
    classify_first(Known, _, Counts).

% The first rule whose conditions all hold. A condition on a missing value fails.
classify_first(Known, Class, Counts) :-
    classify_node(Rule, Class, _, Counts),
    \+ (   classify_condition(Rule, Position, Relation, Bound),
           \+ (   classify_lookup(Known, Position, Value),
                  classify_holds(Relation, Value, Bound)
              )
       ),
    !.

classify_holds(at_most, Value, Threshold) :-
    Value =< Threshold.
classify_holds(above, Value, Threshold) :-
    Value > Threshold.
classify_holds(one_of, Value, Group) :-
    classify_group(Group, Value).

classify_checksum(149491476).
