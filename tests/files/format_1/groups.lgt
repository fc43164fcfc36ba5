% c45kb model, format 1
% A decision tree for play in play_tennis, learned by compact.
%
%   Outlook      outlook: sunny, overcast, rain
%   Temperature  temperature: hot, mild, cool
%   Humidity     humidity: high, normal
%   Wind         wind: weak, strong
%   Play         play (the class): yes, no
%
%   ?- groups::classify(sunny, hot, high, weak, Play).
%   ?- groups::classify_case([humidity = high, outlook = sunny], Play).
%   ?- groups::classify_distribution([humidity = high, outlook = sunny], Pairs).
%
% classify_rule has a clause for each leaf, and gives a complete case one answer.
% The other predicates walk the statistics below, so they also take missing values (_), and editing classify_rule
% does not change them. The form to edit by hand is the one that --plain exports.

:- object(groups).

:- public(classify/5).
:- public(classify_rule/5).
:- public(classify_case/2).
:- public(classify_distribution/2).

classify_rule(sunny, _, high, _, no).       % 3 examples
classify_rule(overcast, _, high, _, yes).   % 2 examples
classify_rule(rain, _, high, weak, yes).    % 1 example
classify_rule(rain, _, high, strong, no).   % 1 example
classify_rule(_, _, normal, weak, yes).     % 4 examples
classify_rule(Outlook, _, normal, strong, yes) :- (Outlook = sunny ; Outlook = overcast). % 2 examples
classify_rule(rain, _, normal, strong, no). % 1 example

classify(Outlook, Temperature, Humidity, Wind, Play) :-
    ground(Outlook),
    classify_value(1, Outlook),
    ground(Temperature),
    classify_value(2, Temperature),
    ground(Humidity),
    classify_value(3, Humidity),
    ground(Wind),
    classify_value(4, Wind),
    classify_descend(1, values(Outlook, Temperature, Humidity, Wind), Answer),
    !,
    Play = Answer.
classify(Outlook, Temperature, Humidity, Wind, Play) :-
    classify_case([outlook = Outlook, temperature = Temperature, humidity = Humidity, wind = Wind], Play).

% The statistics.

% classify_format(Version)
classify_format(1).

% classify_property(Key, Value)
classify_property(kind, tree).
classify_property(dataset, play_tennis).
classify_property(target, play).
classify_property(algorithm, compact).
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
classify_node(1, yes, 14, [9, 5]).
classify_node(2, no, 7, [3, 4]).
classify_node(3, yes, 7, [6, 1]).
classify_node(4, no, 3, [0, 3]).
classify_node(5, yes, 4, [3, 1]).
classify_node(6, yes, 4, [4, 0]).
classify_node(7, yes, 3, [2, 1]).
classify_node(8, yes, 2, [2, 0]).
classify_node(9, yes, 2, [1, 1]).
classify_node(10, yes, 2, [2, 0]).
classify_node(11, no, 1, [0, 1]).
classify_node(12, yes, 1, [1, 0]).
classify_node(13, no, 1, [0, 1]).

% classify_threshold(Node, Position, Threshold, Low, High)
classify_threshold(_, _, _, _, _) :- fail.

% classify_split(Node, Position, Kind, FirstChild, LastChild)
classify_split(1, 3, groups, 2, 3).
classify_split(2, 1, groups, 4, 5).
classify_split(3, 4, groups, 6, 7).
classify_split(5, 1, groups, 8, 9).
classify_split(7, 1, groups, 10, 11).
classify_split(9, 4, groups, 12, 13).

% classify_branch(Node, Value, Child)
classify_branch(1, high, 2).
classify_branch(1, normal, 3).
classify_branch(2, sunny, 4).
classify_branch(2, overcast, 5).
classify_branch(2, rain, 5).
classify_branch(3, weak, 6).
classify_branch(3, strong, 7).
classify_branch(5, overcast, 8).
classify_branch(5, rain, 9).
classify_branch(7, sunny, 10).
classify_branch(7, overcast, 10).
classify_branch(7, rain, 11).
classify_branch(9, weak, 12).
classify_branch(9, strong, 13).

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

% The short way down, for a complete case of declared values.
classify_descend(Node, Values, Class) :-
    (   classify_threshold(Node, Position, Threshold, Low, High)
    ->  arg(Position, Values, Value),
        (   Value =< Threshold
        ->  classify_descend(Low, Values, Class)
        ;   Value > Threshold,
            classify_descend(High, Values, Class)
        )
    ;   classify_split(Node, Position, _, _, _)
    ->  arg(Position, Values, Value),
        classify_branch(Node, Value, Child),
        classify_descend(Child, Values, Class)
    ;   classify_node(Node, Class, _, _)
    ).

classify_decide(Known, Class) :-
    classify_stop(1, Known, Node, Step),
    (   Step == stop
    ->  once(classify_node(Node, Class, _, _))
    ;   classify_mixture(Node, Known, Weights),
        classify_heaviest(Weights, Class)
    ).

classify_weights(Known, Weights) :-
    classify_mixture(1, Known, Weights).

% Follows the known values to a leaf, an unseen category or a missing value.
classify_stop(Node, Known, Last, LastStep) :-
    classify_step(Node, Known, Step),
    (   Step = to(Child)
    ->  classify_stop(Child, Known, Last, LastStep)
    ;   Last = Node,
        LastStep = Step
    ).

% Step is to(Child), mix(FirstChild, LastChild) for a missing value, or stop.
classify_step(Node, Known, Step) :-
    (   classify_threshold(Node, Position, Threshold, Low, High)
    ->  (   classify_lookup(Known, Position, Value)
        ->  (   Value =< Threshold
            ->  Step = to(Low)
            ;   Step = to(High)
            )
        ;   Step = mix(Low, High)
        )
    ;   classify_split(Node, Position, _, First, Last)
    ->  (   classify_lookup(Known, Position, Value)
        ->  (   classify_branch(Node, Value, Child)
            ->  Step = to(Child)
            ;   Step = stop
            )
        ;   Step = mix(First, Last)
        )
    ;   Step = stop
    ).

% The class distribution below a node. A missing value mixes the branches in proportion to their masses.
classify_mixture(Start, Known, Weights) :-
    classify_stop(Start, Known, Node, Step),
    (   Step = mix(First, Last),
        classify_parts(First, Last, Known, Parts),
        Parts = [Part|Others]
    ->  classify_add_all(Others, Part, Counts)
    ;   once(classify_node(Node, _, _, Counts))
    ),
    classify_sum(Counts, 0.0, Total),
    Scale is 1 / Total,
    classify_scale(Counts, Scale, Weights).

classify_parts(Child, Last, Known, Parts) :-
    (   Child > Last
    ->  Parts = []
    ;   once(classify_node(Child, _, Mass, _)),
        (   Mass > 0
        ->  classify_mixture(Child, Known, Weights),
            classify_scale(Weights, Mass, Part),
            Parts = [Part|Rest]
        ;   Parts = Rest
        ),
        Next is Child + 1,
        classify_parts(Next, Last, Known, Rest)
    ).

classify_scale([], _, []).
classify_scale([Weight|Weights], Scale, [Scaled|Rest]) :-
    Scaled is Weight * Scale,
    classify_scale(Weights, Scale, Rest).

classify_add_all([], Sums, Sums).
classify_add_all([Part|Parts], Sums0, Sums) :-
    classify_add(Part, Sums0, Sums1),
    classify_add_all(Parts, Sums1, Sums).

classify_add([], [], []).
classify_add([X|Xs], [Y|Ys], [Sum|Sums]) :-
    Sum is X + Y,
    classify_add(Xs, Ys, Sums).

% Of the classes within 1.0e-10 of the greatest probability, the one of least rank.
classify_heaviest(Weights, Class) :-
    findall(Rank-Name, classify_class(Name, Rank), Classes),
    classify_greatest(Weights, 0.0, Greatest),
    Bar is Greatest - 1.0e-10,
    classify_reaching(Weights, Classes, Bar, Tied),
    keysort(Tied, [_-Class|_]).

classify_greatest([], Greatest, Greatest).
classify_greatest([Weight|Weights], Greatest0, Greatest) :-
    Greatest1 is max(Greatest0, Weight),
    classify_greatest(Weights, Greatest1, Greatest).

classify_reaching([], [], _, []).
classify_reaching([Weight|Weights], [Class|Classes], Bar, Tied) :-
    (   Weight >= Bar
    ->  Tied = [Class|Rest]
    ;   Tied = Rest
    ),
    classify_reaching(Weights, Classes, Bar, Rest).

classify_checksum(245297270).

:- end_object.
