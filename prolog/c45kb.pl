:- module(c45kb,
          [ case_tests/3, case_tests/4,
            case_sentence/2, case_sentence/3,
            class_region/3, class_region/4,
            consultation/0, consultation/2, consultation/3,
            individual_class/2, individual_class/3
          ]).

/** <module> Explain, query and consult a model exported by c45kb

Consult the exported file, then:

    ?- case_sentence([outlook = sunny, humidity = high], Sentence).
    ?- class_region(yes, [outlook = rain], Region).
    ?- consultation.

A Case is a list of `Attribute = Value`. Each predicate has a longer form whose
first argument is the model's name, as given to `--name`. The shorter form takes
the only model that is loaded or, among several, the one named `classify`.
*/

:- use_module(c45kb/model).
:- use_module(c45kb/tests).
:- use_module(c45kb/regions).
:- use_module(c45kb/dialogue).
:- use_module(c45kb/individuals).

%!  case_tests(+Case, -Class, -Tests) is det.
%!  case_tests(+Model, +Case, -Class, -Tests) is det.
%
%   Tests led to Class. Each is `A = Value`, `one_of(A, Values)`, `A =< Number`,
%   `A > Number`, `unknown(A)`, `unseen(A = Value)` or, for a rule that was
%   passed by, `\+ Test`.

case_tests(Case, Class, Tests) :-
    default_model(Model),
    case_tests(Model, Case, Class, Tests).

case_tests(Model, Case, Class, Tests) :-
    must_be_model(Model),
    model(Model, known(Case, Known)),
    model(Model, case(Case, Class)),
    walk(Model, leave_unknown, Known, _, Tests).

leave_unknown(_Position, _Tests, _Value).

%!  case_sentence(+Case, -Sentence:string) is det.
%!  case_sentence(+Model, +Case, -Sentence:string) is det.
%
%   The class of Case and the tests that led to it, in words.

case_sentence(Case, Sentence) :-
    default_model(Model),
    case_sentence(Model, Case, Sentence).

case_sentence(Model, Case, Sentence) :-
    case_tests(Model, Case, Class, Tests),
    sentence(Model, Class, Tests, Sentence).

%!  class_region(?Class, +Fixed, -Region) is nondet.
%!  class_region(+Model, ?Class, +Fixed, -Region) is nondet.
%
%   Every complete case in Region gets Class. Fixed is a case whose values the
%   region must have. Region is a list of `A = Value`, `one_of(A, Values)`,
%   `A > Number` and `A =< Number`; an attribute that it leaves out is free.
%   The regions of all classes are disjoint, and cover every complete case.

class_region(Class, Fixed, Region) :-
    default_model(Model),
    class_region(Model, Class, Fixed, Region).

class_region(Model, Class, Fixed, Region) :-
    must_be_model(Model),
    model(Model, known(Fixed, Known)),
    region(Model, Known, Class, Region).

%!  consultation is det.
%!  consultation(-Class, -Probability) is det.
%!  consultation(+Model, -Class, -Probability) is det.
%
%   Asks for the values that the model needs, each once, and prints the class.
%   An answer is a line with no full stop: a value, `?` for unknown, or `why`.

consultation :-
    consultation(_, _).

consultation(Class, Probability) :-
    default_model(Model),
    consultation(Model, Class, Probability).

consultation(Model, Class, Probability) :-
    must_be_model(Model),
    dialogue(Model, Class, Probability).

%!  individual_class(?Id, ?Class) is nondet.
%!  individual_class(+Model, ?Id, ?Class) is nondet.
%
%   The model gives Class to Id, an individual of the dataset consulted into `user`.

individual_class(Id, Class) :-
    default_model(Model),
    individual_class(Model, Id, Class).

individual_class(Model, Id, Class) :-
    must_be_model(Model),
    findall(Name, model(Model, attribute(Name, _, _)), Names),
    (   ground(Id)
    ->  once(individual(Id))
    ;   individual(Id)
    ),
    individual_case(Id, Names, Case),
    model(Model, case(Case, Class)).
