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

% A weight for each class, below a node. A missing value mixes the branches in proportion to their masses.
classify_mixture(Start, Known, Weights) :-
    classify_stop(Start, Known, Node, Step),
    (   Step = mix(First, Last),
        classify_parts(First, Last, Known, Parts),
        Parts = [Part|Others]
    ->  classify_add_all(Others, Part, Weights)
    ;   once(classify_node(Node, _, _, Weights))
    ).

classify_parts(Child, Last, Known, Parts) :-
    (   Child > Last
    ->  Parts = []
    ;   once(classify_node(Child, _, Mass, _)),
        (   Mass > 0
        ->  classify_mixture(Child, Known, Weights),
            classify_sum(Weights, 0.0, Total),
            Scale is Mass / Total,
            classify_scale(Weights, Scale, Part),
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
    classify_sum(Weights, 0.0, Total),
    Bar is Greatest - 1.0e-10 * Total,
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
