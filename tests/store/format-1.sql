PRAGMA user_version = 1;
PRAGMA application_id = 1383356015;
BEGIN TRANSACTION;
CREATE TABLE clips (note INTEGER PRIMARY KEY, flac BLOB NOT NULL);
CREATE TABLE finished_games (
    number INTEGER PRIMARY KEY,
    trip INTEGER NOT NULL,
    move INTEGER NOT NULL,
    game TEXT NOT NULL,
    points TEXT NOT NULL,
    winners TEXT NOT NULL
);
INSERT INTO "finished_games" VALUES(1,1,16,'adventure','{"1":0,"4":0,"7":0,"10":1}','[10]');
CREATE TABLE history (number INTEGER PRIMARY KEY, move TEXT NOT NULL);
INSERT INTO "history" VALUES(3,'{"number":3,"origin":2,"maker":1,"intent":"NewPlayer","before":{"seed":3172464533564847,"trip":1,"seats":{"driver":null,"shotgun":null,"passengers":[],"asleep":[]},"game":null,"plays":{},"games_started":0,"games_finished":0,"results":[],"result":null,"score_change":null,"rulebook":{"rules":{},"last_number":0,"repealed_bedfellows":[]},"drawn":{}}}');
INSERT INTO "history" VALUES(6,'{"number":6,"origin":5,"maker":4,"intent":"NewPlayer","before":{"seed":3172464533564847,"trip":1,"seats":{"driver":1,"shotgun":null,"passengers":[],"asleep":[]},"game":null,"plays":{},"games_started":0,"games_finished":0,"results":[],"result":null,"score_change":null,"rulebook":{"rules":{},"last_number":0,"repealed_bedfellows":[]},"drawn":{}}}');
INSERT INTO "history" VALUES(9,'{"number":9,"origin":8,"maker":7,"intent":"NewPlayer","before":{"seed":3172464533564847,"trip":1,"seats":{"driver":1,"shotgun":4,"passengers":[],"asleep":[]},"game":null,"plays":{},"games_started":0,"games_finished":0,"results":[],"result":null,"score_change":null,"rulebook":{"rules":{},"last_number":0,"repealed_bedfellows":[]},"drawn":{}}}');
INSERT INTO "history" VALUES(12,'{"number":12,"origin":11,"maker":10,"intent":"NewPlayer","before":{"seed":3172464533564847,"trip":1,"seats":{"driver":1,"shotgun":4,"passengers":[7],"asleep":[]},"game":null,"plays":{},"games_started":0,"games_finished":0,"results":[],"result":null,"score_change":null,"rulebook":{"rules":{},"last_number":0,"repealed_bedfellows":[]},"drawn":{}}}');
INSERT INTO "history" VALUES(14,'{"number":14,"origin":13,"maker":4,"intent":"Award","before":{"seed":3172464533564847,"trip":1,"seats":{"driver":1,"shotgun":4,"passengers":[7,10],"asleep":[]},"game":null,"plays":{},"games_started":0,"games_finished":0,"results":[],"result":null,"score_change":null,"rulebook":{"rules":{},"last_number":0,"repealed_bedfellows":[]},"drawn":{}}}');
INSERT INTO "history" VALUES(16,'{"number":16,"origin":15,"maker":4,"intent":"confirm","before":{"seed":3022018818751711,"trip":1,"seats":{"driver":1,"shotgun":4,"passengers":[7,10],"asleep":[]},"game":"adventure","plays":{"adventure":{"kind":"Adventure","number":1,"gm":1,"points":{"10":1},"score_changes":1,"question":null,"call":null,"late_counter":null}},"games_started":1,"games_finished":0,"results":[],"result":null,"score_change":{"by":[4],"player":10,"points":1},"rulebook":{"rules":{},"last_number":0,"repealed_bedfellows":[]},"drawn":{}}}');
INSERT INTO "history" VALUES(18,'{"number":18,"origin":17,"maker":4,"intent":"Award","before":{"seed":3022018818751711,"trip":1,"seats":{"driver":1,"shotgun":4,"passengers":[7,10],"asleep":[]},"game":null,"plays":{},"games_started":1,"games_finished":1,"results":[{"game":"adventure","points":{},"winners":[10]}],"result":{"game":"adventure","points":{"10":1},"winners":[10]},"score_change":{"by":[4],"player":10,"points":1},"rulebook":{"rules":{},"last_number":0,"repealed_bedfellows":[]},"drawn":{}}}');
INSERT INTO "history" VALUES(22,'{"number":22,"origin":20,"maker":4,"intent":"objection","before":{"seed":493805203180259,"trip":1,"seats":{"driver":1,"shotgun":4,"passengers":[7,10],"asleep":[]},"game":"adventure","plays":{"adventure":{"kind":"Adventure","number":2,"gm":1,"points":{"7":1},"score_changes":1,"question":null,"call":null,"late_counter":null}},"games_started":2,"games_finished":1,"results":[{"game":"adventure","points":{},"winners":[10]}],"result":null,"score_change":{"by":[4],"player":7,"points":1},"rulebook":{"rules":{},"last_number":0,"repealed_bedfellows":[]},"drawn":{}}}');
INSERT INTO "history" VALUES(24,'{"number":24,"origin":23,"maker":4,"intent":"BadForm","before":{"seed":493805203180259,"trip":1,"seats":{"driver":1,"shotgun":4,"passengers":[7,10],"asleep":[]},"game":"adventure","plays":{"adventure":{"kind":"Adventure","number":2,"gm":1,"points":{"7":1},"score_changes":1,"question":null,"call":null,"late_counter":null}},"games_started":2,"games_finished":1,"results":[{"game":"adventure","points":{},"winners":[10]}],"result":null,"score_change":{"by":[4],"player":7,"points":1},"rulebook":{"rules":{"1":21},"last_number":1,"repealed_bedfellows":[]},"drawn":{}}}');
INSERT INTO "history" VALUES(26,'{"number":26,"origin":25,"maker":4,"intent":"Start","before":{"seed":493805203180259,"trip":1,"seats":{"driver":1,"shotgun":4,"passengers":[7,10],"asleep":[]},"game":"adventure","plays":{"adventure":{"kind":"Adventure","number":2,"gm":1,"points":{"7":1},"score_changes":1,"question":null,"call":{"by":4,"on":1,"took":0,"score_changes":1,"appealed":false},"late_counter":null}},"games_started":2,"games_finished":1,"results":[{"game":"adventure","points":{},"winners":[10]}],"result":null,"score_change":{"by":[4],"player":7,"points":1},"rulebook":{"rules":{"1":21},"last_number":1,"repealed_bedfellows":[]},"drawn":{}}}');
INSERT INTO "history" VALUES(28,'{"number":28,"origin":27,"maker":7,"intent":"PickUp","before":{"seed":4423529810053352,"trip":1,"seats":{"driver":1,"shotgun":4,"passengers":[7,10],"asleep":[]},"game":"bedfellows","plays":{"adventure":{"kind":"Adventure","number":2,"gm":1,"points":{"7":1},"score_changes":1,"question":null,"call":{"by":4,"on":1,"took":0,"score_changes":1,"appealed":false},"late_counter":null},"bedfellows":{"kind":"Bedfellows","number":3,"gm":4,"points":{},"score_changes":0,"question":null,"sheets":{},"stranger_die":8,"strikes":0,"rumour_is_true":null,"journeys":0,"foe_wounds":0}},"games_started":3,"games_finished":1,"results":[{"game":"adventure","points":{},"winners":[10]}],"result":null,"score_change":null,"rulebook":{"rules":{"1":21},"last_number":1,"repealed_bedfellows":[]},"drawn":{}}}');
INSERT INTO "history" VALUES(30,'{"number":30,"origin":29,"maker":7,"intent":"Thievery","before":{"seed":4423529810053352,"trip":1,"seats":{"driver":1,"shotgun":4,"passengers":[7,10],"asleep":[]},"game":"bedfellows","plays":{"adventure":{"kind":"Adventure","number":2,"gm":1,"points":{"7":1},"score_changes":1,"question":null,"call":{"by":4,"on":1,"took":0,"score_changes":1,"appealed":false},"late_counter":null},"bedfellows":{"kind":"Bedfellows","number":3,"gm":4,"points":{},"score_changes":0,"question":null,"sheets":{"7":{"danger":1,"damage":0,"tokens":0,"reputation":4,"wealth":6,"height_feet":5,"drinks":0,"pacts":[],"cursed":false,"inventory":{"3":"eggs"},"pocket":null,"heist":null}},"stranger_die":8,"strikes":0,"rumour_is_true":null,"journeys":0,"foe_wounds":0}},"games_started":3,"games_finished":1,"results":[{"game":"adventure","points":{},"winners":[10]}],"result":null,"score_change":null,"rulebook":{"rules":{"1":21},"last_number":1,"repealed_bedfellows":[]},"drawn":{}}}');
INSERT INTO "history" VALUES(33,'{"number":33,"origin":31,"maker":7,"intent":"pact","before":{"seed":4338867043523371,"trip":1,"seats":{"driver":1,"shotgun":4,"passengers":[7,10],"asleep":[]},"game":"bedfellows","plays":{"adventure":{"kind":"Adventure","number":2,"gm":1,"points":{"7":1},"score_changes":1,"question":null,"call":{"by":4,"on":1,"took":0,"score_changes":1,"appealed":false},"late_counter":null},"bedfellows":{"kind":"Bedfellows","number":3,"gm":4,"points":{},"score_changes":0,"question":null,"sheets":{"7":{"danger":1,"damage":0,"tokens":0,"reputation":4,"wealth":6,"height_feet":5,"drinks":0,"pacts":[],"cursed":false,"inventory":{"3":"eggs"},"pocket":null,"heist":{"dice":[6],"drinks_to_cancel":0}}},"stranger_die":8,"strikes":0,"rumour_is_true":null,"journeys":0,"foe_wounds":0}},"games_started":3,"games_finished":1,"results":[{"game":"adventure","points":{},"winners":[10]}],"result":null,"score_change":null,"rulebook":{"rules":{"1":21},"last_number":1,"repealed_bedfellows":[]},"drawn":{}}}');
INSERT INTO "history" VALUES(35,'{"number":35,"origin":34,"maker":4,"intent":"Start","before":{"seed":4338867043523371,"trip":1,"seats":{"driver":1,"shotgun":4,"passengers":[7,10],"asleep":[]},"game":"bedfellows","plays":{"adventure":{"kind":"Adventure","number":2,"gm":1,"points":{"7":1},"score_changes":1,"question":null,"call":{"by":4,"on":1,"took":0,"score_changes":1,"appealed":false},"late_counter":null},"bedfellows":{"kind":"Bedfellows","number":3,"gm":4,"points":{},"score_changes":0,"question":null,"sheets":{"7":{"danger":1,"damage":0,"tokens":0,"reputation":4,"wealth":6,"height_feet":5,"drinks":0,"pacts":[32],"cursed":false,"inventory":{"3":"eggs"},"pocket":null,"heist":{"dice":[6],"drinks_to_cancel":0}}},"stranger_die":8,"strikes":0,"rumour_is_true":null,"journeys":0,"foe_wounds":0}},"games_started":3,"games_finished":1,"results":[{"game":"adventure","points":{},"winners":[10]}],"result":null,"score_change":null,"rulebook":{"rules":{"1":21},"last_number":1,"repealed_bedfellows":[]},"drawn":{}}}');
INSERT INTO "history" VALUES(38,'{"number":38,"origin":37,"maker":7,"intent":"Suggest","before":{"seed":3867153989674329,"trip":1,"seats":{"driver":1,"shotgun":4,"passengers":[7,10],"asleep":[]},"game":"b-movie","plays":{"adventure":{"kind":"Adventure","number":2,"gm":1,"points":{"7":1},"score_changes":1,"question":null,"call":{"by":4,"on":1,"took":0,"score_changes":1,"appealed":false},"late_counter":null},"bedfellows":{"kind":"Bedfellows","number":3,"gm":4,"points":{},"score_changes":0,"question":null,"sheets":{"7":{"danger":1,"damage":0,"tokens":0,"reputation":4,"wealth":6,"height_feet":5,"drinks":0,"pacts":[32],"cursed":false,"inventory":{"3":"eggs"},"pocket":null,"heist":{"dice":[6],"drinks_to_cancel":0}}},"stranger_die":8,"strikes":0,"rumour_is_true":null,"journeys":0,"foe_wounds":0},"b-movie":{"kind":"BMovie","number":4,"gm":null,"points":{},"score_changes":0,"question":{"kind":"Suggestion","player":7,"starter":4,"move":34},"laps":1,"laps_done":0,"had_turn":[],"banked":null,"movie":{"producer":4,"ins":[7,1],"outs":[10],"suggested":[7],"gone_round":[],"assets":{},"title":null}}},"games_started":4,"games_finished":1,"results":[{"game":"adventure","points":{},"winners":[10]}],"result":null,"score_change":null,"rulebook":{"rules":{"1":21},"last_number":1,"repealed_bedfellows":[]},"drawn":{}}}');
CREATE TABLE moves (
    number INTEGER PRIMARY KEY,
    trip INTEGER NOT NULL,
    maker INTEGER,
    intent TEXT NOT NULL,
    game_number INTEGER,
    game TEXT,
    points TEXT NOT NULL
);
INSERT INTO "moves" VALUES(3,1,1,'NewPlayer',NULL,NULL,'{"1":0}');
INSERT INTO "moves" VALUES(6,1,4,'NewPlayer',NULL,NULL,'{"1":0,"4":0}');
INSERT INTO "moves" VALUES(9,1,7,'NewPlayer',NULL,NULL,'{"1":0,"4":0,"7":0}');
INSERT INTO "moves" VALUES(12,1,10,'NewPlayer',NULL,NULL,'{"1":0,"4":0,"7":0,"10":0}');
INSERT INTO "moves" VALUES(14,1,4,'Award',1,'adventure','{"1":0,"4":0,"7":0,"10":1}');
INSERT INTO "moves" VALUES(16,1,4,'confirm',1,'adventure','{"1":0,"4":0,"7":0,"10":1}');
INSERT INTO "moves" VALUES(18,1,4,'Award',2,'adventure','{"1":0,"4":0,"7":1,"10":0}');
INSERT INTO "moves" VALUES(22,1,4,'objection',2,'adventure','{"1":0,"4":0,"7":1,"10":0}');
INSERT INTO "moves" VALUES(24,1,4,'BadForm',2,'adventure','{"1":0,"4":0,"7":1,"10":0}');
INSERT INTO "moves" VALUES(26,1,4,'Start',3,'bedfellows','{"1":0,"4":0,"7":0,"10":0}');
INSERT INTO "moves" VALUES(28,1,7,'PickUp',3,'bedfellows','{"1":0,"4":0,"7":0,"10":0}');
INSERT INTO "moves" VALUES(30,1,7,'Thievery',3,'bedfellows','{"1":0,"4":0,"7":0,"10":0}');
INSERT INTO "moves" VALUES(33,1,7,'pact',3,'bedfellows','{"1":0,"4":0,"7":0,"10":0}');
INSERT INTO "moves" VALUES(35,1,4,'Start',4,'b-movie','{"1":0,"4":0,"7":0,"10":0}');
INSERT INTO "moves" VALUES(38,1,7,'Suggest',4,'b-movie','{"1":0,"4":0,"7":0,"10":0}');
CREATE TABLE movie_assets (note INTEGER PRIMARY KEY, movie INTEGER NOT NULL, asset TEXT NOT NULL);
CREATE TABLE movies (
    title INTEGER PRIMARY KEY,
    trip INTEGER NOT NULL,
    move INTEGER NOT NULL,
    game_number INTEGER NOT NULL,
    producer INTEGER NOT NULL,
    points INTEGER NOT NULL
);
CREATE TABLE notes (id INTEGER PRIMARY KEY, text TEXT NOT NULL, author INTEGER);
INSERT INTO "notes" VALUES(21,'a cow is worth two points',4);
INSERT INTO "notes" VALUES(32,'Tree, hide me',7);
INSERT INTO "notes" VALUES(36,'a fork',7);
INSERT INTO "notes" VALUES(40,'no humming',7);
CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT NOT NULL, voice TEXT NOT NULL);
INSERT INTO "players" VALUES(1,'Dad','[]');
INSERT INTO "players" VALUES(4,'Sam','[]');
INSERT INTO "players" VALUES(7,'Maya','[]');
INSERT INTO "players" VALUES(10,'Oliver','[]');
CREATE TABLE state (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    revision INTEGER NOT NULL,
    board TEXT NOT NULL,
    cabin TEXT NOT NULL
);
INSERT INTO "state" VALUES(1,22,'{"seed":3867153989674329,"trip":1,"seats":{"driver":1,"shotgun":4,"passengers":[7,10],"asleep":[]},"game":"b-movie","plays":{"adventure":{"kind":"Adventure","number":2,"gm":1,"points":{"7":1},"score_changes":1,"question":null,"call":{"by":4,"on":1,"took":0,"score_changes":1,"appealed":false},"late_counter":null},"bedfellows":{"kind":"Bedfellows","number":3,"gm":4,"points":{},"score_changes":0,"question":null,"sheets":{"7":{"danger":1,"damage":0,"tokens":0,"reputation":4,"wealth":6,"height_feet":5,"drinks":0,"pacts":[32],"cursed":false,"inventory":{"3":"eggs"},"pocket":null,"heist":{"dice":[6],"drinks_to_cancel":0}}},"stranger_die":8,"strikes":0,"rumour_is_true":null,"journeys":0,"foe_wounds":0},"b-movie":{"kind":"BMovie","number":4,"gm":null,"points":{},"score_changes":0,"question":{"kind":"Suggestion","player":1,"starter":4,"move":34},"laps":1,"laps_done":0,"had_turn":[],"banked":null,"movie":{"producer":4,"ins":[7,1],"outs":[10],"suggested":[7,1],"gone_round":[],"assets":{"prop":36},"title":null}}},"games_started":4,"games_finished":1,"results":[{"game":"adventure","points":{},"winners":[10]}],"result":null,"score_change":null,"rulebook":{"rules":{"1":21},"last_number":1,"repealed_bedfellows":[]},"drawn":{}}','{"last_id":40,"questions":[{"kind":"Vote","player":1,"starter":7,"move":39,"replies":{"7":1,"4":0},"exempt":[],"motion":{"kind":"Adoption","proposer":7,"note":40,"rule":null}}],"quiet":false,"voice_volume":4,"music":{"mood":"spooky","track":{"path":"/music/spooky 0.ogg","title":"spooky 0","artist":"The Band"},"on":true,"paused":false,"volume":4},"busy":null,"own_throws":false,"unclear":{},"stirred":[],"deck_seed":null,"read_out":{}}');
CREATE INDEX finished_games_by_move ON finished_games (move);
CREATE INDEX movies_by_move ON movies (move);
CREATE INDEX movie_assets_by_movie ON movie_assets (movie);
COMMIT;
