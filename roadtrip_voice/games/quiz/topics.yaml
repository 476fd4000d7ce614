# Our topics, each with its other names, and the subjects that are only a part of it.
animals:
  names: [creatures, wildlife, zoology]
  parts: [pets, dogs, cats, horses, birds, insects, bugs, fish, sharks, whales, lions, elephants, monkeys,
    reptiles, snakes, farms, zoos]
space:
  names: [astronomy, planets, stars, solar system, universe]
  parts: [moon, sun, rockets, astronauts]
science:
  names: [nature, science and nature]
  parts: [physics, chemistry, biology, body, plants, trees, weather, dinosaurs, inventions, volcanoes,
    medicine]
geography:
  names: [world, countries, places, earth]
  parts: [capitals, cities, flags, maps, rivers, mountains, oceans, travel, europe, america, africa, asia]
history:
  names: [past, olden days, long ago, historical]
  parts: [romans, egyptians, egypt, vikings, greeks, tudors, kings, queens, castles, knights, pirates, wars,
    presidents, explorers]
stories:
  names: [books, literature, reading]
  parts: [fairy tales, nursery rhymes, myths, mythology, legends, novels, poetry, authors, shakespeare,
    harry potter, princesses]
films:
  names: [movies, cinema]
  parts: [cartoons, disney, pixar, star wars, superheroes, actors, television, tv]
music:
  names: [songs]
  parts: [pop, rock, bands, singers, instruments, composers, opera, musicals, jazz]
art:
  names: [paintings, artists]
  parts: [colours, colors, drawing, architecture, buildings, sculpture]
sport:
  names: [games]
  parts: [football, soccer, tennis, cricket, golf, rugby, baseball, basketball, hockey, swimming, olympics,
    chess]
food:
  names: [cooking, eating, drink]
  parts: [fruit, vegetables, baking, sweets, chocolate, pizza]
numbers:
  names: [maths, mathematics, sums, arithmetic]
  parts: [shapes, counting, times tables, geometry]
words:
  names: [language, english, vocabulary]
  parts: [spelling, grammar, rhymes, letters, opposites]
transport:
  names: [vehicles, transportation]
  parts: [cars, trains, planes, boats, ships, trucks, tractors, diggers, driving, flying]
