% Animals, in the yes/no form. The last four have no class, and are there to be classified.
%
% Made for c45kb, and model-labelled.

dataset(animals).

name(cat).  name(bat).  name(whale).  name(platypus).  name(hen).  name(eagle).  name(penguin).
name(trout).  name(guppy).  name(herring).  name(lizard).  name(turtle).  name(cobra).  name(otter).
name(duck).  name(salmon).  name(gecko).

attribute(furry).  attribute(feathered).  attribute(gives_milk).  attribute(lays_eggs).
attribute(flies).  attribute(swims).  attribute(breathes_air).  attribute(has_legs).

class(mammal).  class(bird).  class(fish).  class(reptile).

furry(cat).  furry(bat).  furry(platypus).  furry(otter).
feathered(hen).  feathered(eagle).  feathered(penguin).  feathered(duck).
gives_milk(cat).  gives_milk(bat).  gives_milk(whale).  gives_milk(platypus).  gives_milk(otter).
lays_eggs(platypus).  lays_eggs(hen).  lays_eggs(eagle).  lays_eggs(penguin).  lays_eggs(trout).
lays_eggs(herring).  lays_eggs(lizard).  lays_eggs(turtle).  lays_eggs(cobra).  lays_eggs(duck).
lays_eggs(salmon).  lays_eggs(gecko).
flies(bat).  flies(eagle).  flies(duck).
swims(whale).  swims(platypus).  swims(penguin).  swims(trout).  swims(guppy).  swims(herring).
swims(turtle).  swims(otter).  swims(duck).  swims(salmon).
breathes_air(cat).  breathes_air(bat).  breathes_air(whale).  breathes_air(platypus).
breathes_air(hen).  breathes_air(eagle).  breathes_air(penguin).  breathes_air(lizard).
breathes_air(turtle).  breathes_air(cobra).  breathes_air(otter).  breathes_air(duck).
breathes_air(gecko).
has_legs(cat).  has_legs(bat).  has_legs(platypus).  has_legs(hen).  has_legs(eagle).
has_legs(penguin).  has_legs(lizard).  has_legs(turtle).  has_legs(otter).  has_legs(duck).
has_legs(gecko).

classof(cat, mammal).  classof(bat, mammal).  classof(whale, mammal).  classof(platypus, mammal).
classof(hen, bird).  classof(eagle, bird).  classof(penguin, bird).
classof(trout, fish).  classof(guppy, fish).  classof(herring, fish).
classof(lizard, reptile).  classof(turtle, reptile).  classof(cobra, reptile).
