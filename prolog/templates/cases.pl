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
