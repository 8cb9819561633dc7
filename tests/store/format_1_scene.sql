-- A game that Edgewise 1.0.0 left mid-scene, and the buttons that it had posted. Never edit this or make it again.
-- board: Next = next:1456074443980800044
-- board: Delay = delay:1456074443980800044
-- board: Simple = tick:1456074443980800044:simple:2
-- board: Complex = tick:1456074443980800044:complex:1
-- board: Free = tick:1456074443980800044:free:1
-- task: Roll = task:1456074443980800048:1456074443980800050
-- task: Reroll misses = edge:1456074443980800050:1456074443980800050:0:reroll
-- task: Add Edge dice = edge:1456074443980800050:1456074443980800050:0:dice
-- resisted: View = view:1456074443980800052:1456074443980800055
-- resisted: Reroll misses = edge:1456074443980800052:1456074443980800055:2:reroll
-- resisted: Add Edge dice = edge:1456074443980800052:1456074443980800055:2:dice
-- attack: Resolve = resolve:1456074443980800056:1456074443980800056
-- attack: Defend = defend:1456074443980800056:1456074443980800056:0
-- attack: Full defence = defend:1456074443980800056:1456074443980800056:1
-- attack: View = view:1456074443980800056:1456074443980800056
-- attack: Reroll misses = edge:1456074443980800056:1456074443980800056:0:reroll
-- attack: Add Edge dice = edge:1456074443980800056:1456074443980800056:0:dice
-- contest: Oppose = oppose:1456074443980800058:1456074443980800058
BEGIN TRANSACTION;
CREATE TABLE departures (guild_id INTEGER PRIMARY KEY, since INTEGER NOT NULL);
CREATE TABLE events (id INTEGER PRIMARY KEY);
INSERT INTO "events" VALUES(1456074443980800027);
INSERT INTO "events" VALUES(1456074443980800029);
INSERT INTO "events" VALUES(1456074443980800031);
INSERT INTO "events" VALUES(1456074443980800033);
INSERT INTO "events" VALUES(1456074443980800035);
INSERT INTO "events" VALUES(1456074443980800037);
INSERT INTO "events" VALUES(1456074443980800039);
INSERT INTO "events" VALUES(1456074443980800042);
INSERT INTO "events" VALUES(1456074443980800044);
INSERT INTO "events" VALUES(1456074443980800046);
INSERT INTO "events" VALUES(1456074443980800048);
INSERT INTO "events" VALUES(1456074443980800050);
INSERT INTO "events" VALUES(1456074443980800052);
INSERT INTO "events" VALUES(1456074443980800054);
INSERT INTO "events" VALUES(1456074443980800055);
INSERT INTO "events" VALUES(1456074443980800056);
INSERT INTO "events" VALUES(1456074443980800058);
INSERT INTO "events" VALUES(1456074443980800060);
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "facts" VALUES('commands','fb43ff3c7b96b1e8fec4722a4a9dbb18b511d517176c2c01999f7729e62c3f25');
CREATE TABLE log (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    event INTEGER NOT NULL,
    name TEXT NOT NULL,
    data TEXT NOT NULL
);
INSERT INTO "log" VALUES(1,1456074443980800023,1456074443980800035,'kestrel','{"roll":1456074443980800035,"roller":1456074443980800025,"at":1767225600,"by":1456074443980800025,"by_name":"Ann","note":{"who":{"name":"Kestrel","player":1456074443980800025,"character":1456074443980800029},"kind":"initiative","asked":"8 dice","result":"0 hits · score 8","dice":[[6,[3,3,3,3,3,3,3,3]]],"luck":["hits",0,2.6666666666666665]}}');
INSERT INTO "log" VALUES(2,1456074443980800023,1456074443980800037,'wire','{"roll":1456074443980800037,"roller":1456074443980800026,"at":1767225600,"by":1456074443980800026,"by_name":"Bob","note":{"who":{"name":"Wire","player":1456074443980800026,"character":1456074443980800033},"kind":"initiative","asked":"5 dice","result":"0 hits · score 5","dice":[[6,[3,3,3,3,3]]],"luck":["hits",0,1.6666666666666665]}}');
INSERT INTO "log" VALUES(3,1456074443980800023,1456074443980800039,'ganger1','{"roll":1456074443980800039,"roller":1456074443980800024,"at":1767225600,"by":1456074443980800024,"by_name":"Gem","note":{"who":{"name":"Ganger 1","character":1456074443980800039,"npc":true},"kind":"initiative","asked":"6 dice","result":"0 hits · score 6","dice":[[6,[3,3,3,3,3,3]]],"luck":["hits",0,2.0]}}');
INSERT INTO "log" VALUES(4,1456074443980800023,1456074443980800039,'ganger2','{"roll":1456074443980800039,"roller":1456074443980800024,"at":1767225600,"by":1456074443980800024,"by_name":"Gem","note":{"who":{"name":"Ganger 2","character":1456074443980800040,"npc":true},"kind":"initiative","asked":"6 dice","result":"0 hits · score 6","dice":[[6,[3,3,3,3,3,3]]],"luck":["hits",0,2.0]}}');
INSERT INTO "log" VALUES(5,1456074443980800023,1456074443980800042,'sniper','{"roll":1456074443980800042,"roller":1456074443980800024,"at":1767225600,"by":1456074443980800024,"by_name":"Gem","note":{"who":{"name":"Sniper","character":1456074443980800042,"npc":true,"hidden":true},"kind":"initiative","asked":"2 dice","result":"0 hits · score 2","dice":[[6,[3,3]]],"luck":["hits",0,0.6666666666666666]}}');
INSERT INTO "log" VALUES(6,1456074443980800023,1456074443980800050,'wire','{"roll":1456074443980800050,"roller":1456074443980800026,"at":1767225600,"by":1456074443980800026,"by_name":"Bob","note":{"who":{"name":"Wire","player":1456074443980800026,"character":1456074443980800033},"kind":"extended test","asked":"2 dice","result":"1 hit","dice":[[6,[5,2]]],"luck":["hits",1,0.6666666666666666]},"label":"Lock"}');
INSERT INTO "log" VALUES(7,1456074443980800023,1456074443980800052,'ganger1','{"roll":1456074443980800052,"roller":1456074443980800024,"at":1767225600,"by":1456074443980800024,"by_name":"Gem","note":{"who":{"name":"Ganger 1","character":1456074443980800039,"npc":true},"kind":"attack","asked":"2 dice","result":"2 hits","dice":[[6,[5,5]]],"luck":["hits",2,0.6666666666666666]}}');
INSERT INTO "log" VALUES(8,1456074443980800023,1456074443980800054,'wire','{"roll":1456074443980800052,"roller":1456074443980800024,"at":1767225600,"by":1456074443980800026,"by_name":"Bob","note":{"who":{"name":"Wire","player":1456074443980800026,"character":1456074443980800033},"kind":"defence","asked":"2 dice","result":"0 hits · Failure","dice":[[6,[3,3]]],"luck":["hits",0,0.6666666666666666]}}');
INSERT INTO "log" VALUES(9,1456074443980800023,1456074443980800055,'wire','{"roll":1456074443980800052,"roller":1456074443980800024,"at":1767225600,"by":1456074443980800026,"by_name":"Bob","note":{"who":{"name":"Wire","player":1456074443980800026,"character":1456074443980800033},"kind":"damage resistance","asked":"7 dice","result":"1 hit","dice":[[6,[5,2,2,2,2,2,2]]],"luck":["hits",1,2.333333333333333]}}');
INSERT INTO "log" VALUES(10,1456074443980800023,1456074443980800056,'kestrel','{"roll":1456074443980800056,"roller":1456074443980800025,"at":1767225600,"by":1456074443980800025,"by_name":"Ann","note":{"who":{"name":"Kestrel","player":1456074443980800025,"character":1456074443980800029},"kind":"attack","asked":"2 dice","result":"1 hit","dice":[[6,[5,2]]],"luck":["hits",1,0.6666666666666666]},"label":"Ruger"}');
INSERT INTO "log" VALUES(11,1456074443980800023,1456074443980800058,'ann','{"roll":1456074443980800058,"roller":1456074443980800025,"at":1767225600,"by":1456074443980800025,"by_name":"Ann","note":{"who":{"name":"Ann","player":1456074443980800025},"kind":"contest","asked":"+1","result":"10","dice":[[6,[3,3,3]]],"luck":["pips",9,10.5]}}');
INSERT INTO "log" VALUES(12,1456074443980800023,1456074443980800060,'ann','{"roll":1456074443980800060,"roller":1456074443980800025,"at":1767225600,"by":1456074443980800025,"by_name":"Ann","note":{"who":{"name":"Ann","player":1456074443980800025},"kind":"dice","asked":"4dF","result":"4","dice":[[3,[3,3,3,3]]],"luck":["pips",12,8.0]}}');
CREATE TABLE state (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    shelf TEXT NOT NULL,
    id INTEGER NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (table_id, shelf, id)
) WITHOUT ROWID;
INSERT INTO "state" VALUES(1456074443980800023,'character',1456074443980800029,'{"type":"character","name":"Kestrel","player":1456074443980800025,"sheet":{"metatype":"Elf","ratings":{"Body":4,"Agility":5,"Reaction":4,"Strength":3,"Charisma":3,"Intuition":4,"Logic":2,"Willpower":3,"Edge":3,"Ballistic":8,"Impact":6},"skills":{"Pistols":{"attribute":"Agility","rating":4,"specialisation":"Revolvers"},"Dodge":{"attribute":"Reaction","rating":2}},"groups":{"Stealth":2},"weapons":[{"name":"Ruger","pool":"pistols -7","damage":{"value":6},"ap":-2}]},"edge_left":2,"id":1456074443980800029}');
INSERT INTO "state" VALUES(1456074443980800023,'character',1456074443980800033,'{"type":"character","name":"Wire","player":1456074443980800026,"sheet":{"ratings":{"Body":3,"Reaction":2,"Intuition":3,"Willpower":3,"Edge":2,"Ballistic":4,"Impact":4}},"damage":{"physical":6},"edge_left":2,"id":1456074443980800033}');
INSERT INTO "state" VALUES(1456074443980800023,'character',1456074443980800039,'{"type":"character","name":"Ganger 1","player":null,"sheet":{"ratings":{"Reaction":1,"Body":2,"Willpower":2,"Ballistic":2,"Impact":2,"Initiative":6}},"extra":true,"id":1456074443980800039}');
INSERT INTO "state" VALUES(1456074443980800023,'character',1456074443980800040,'{"type":"character","name":"Ganger 2","player":null,"sheet":{"ratings":{"Reaction":1,"Body":2,"Willpower":2,"Ballistic":2,"Impact":2,"Initiative":6}},"extra":true,"id":1456074443980800040}');
INSERT INTO "state" VALUES(1456074443980800023,'character',1456074443980800042,'{"type":"character","name":"Sniper","player":null,"sheet":{"ratings":{"Initiative":2}},"hidden":true,"id":1456074443980800042}');
INSERT INTO "state" VALUES(1456074443980800023,'fight',0,'{"type":"fight","fight":{"combatants":[{"id":1456074443980800029,"condition":[8,1,0,true,3,4],"initiative":8,"base_passes":1,"throw":{"first":[3,3,3,3,3,3,3,3]}},{"id":1456074443980800033,"condition":[5,1,-2,true,2,2],"initiative":5,"base_passes":1,"throw":{"first":[3,3,3,3,3]}},{"id":1456074443980800039,"condition":[6,1,0,true,0,1],"initiative":6,"base_passes":1,"throw":{"first":[3,3,3,3,3,3]}},{"id":1456074443980800040,"condition":[6,1,0,true,0,1],"initiative":6,"base_passes":1,"throw":{"first":[3,3,3,3,3,3]}},{"id":1456074443980800042,"condition":[2,1,0,true,0,0],"initiative":2,"base_passes":1,"throw":{"first":[3,3]}}],"started":true,"under_way":true,"stack":[1456074443980800029]},"opened":1456074443980800035,"step":1456074443980800044}');
INSERT INTO "state" VALUES(1456074443980800023,'roll',1456074443980800052,'{"type":"attack","victim":{"name":"Wire","player":1456074443980800026,"character":1456074443980800033},"strike":{"value":5,"track":"physical"},"armor":4,"before":{},"after":{"physical":6},"id":1456074443980800052,"roller":1456074443980800024,"steps":[1456074443980800052,1456074443980800054,1456074443980800055],"rules":"house","sides":[{"who":{"name":"Ganger 1","character":1456074443980800039,"npc":true},"pool":{"terms":[["",2]]},"throw":{"first":[5,5]}},{"who":{"name":"Wire","player":1456074443980800026,"character":1456074443980800033},"pool":{"terms":[["Reaction",2]]},"throw":{"first":[3,3]}},{"who":{"name":"Wire","player":1456074443980800026,"character":1456074443980800033},"pool":{"terms":[["Body",3],["armour",4]]},"throw":{"first":[5,2,2,2,2,2,2]},"open":true}]}');
INSERT INTO "state" VALUES(1456074443980800023,'roll',1456074443980800056,'{"type":"attack","victim":{"name":"Ganger 2","character":1456074443980800040,"npc":true},"strike":{"value":6,"track":"physical","ap":-2},"id":1456074443980800056,"label":"Ruger","roller":1456074443980800025,"steps":[1456074443980800056],"rules":"house","sides":[{"who":{"name":"Kestrel","player":1456074443980800025,"character":1456074443980800029},"pool":{"terms":[["Agility",5],["Pistols",4],["",-7]],"skill":4},"throw":{"first":[5,2]},"open":true}]}');
INSERT INTO "state" VALUES(1456074443980800023,'roll',1456074443980800058,'{"type":"contest","caller":{"who":{"name":"Ann","player":1456074443980800025},"modifiers":[{"value":1}],"throws":[[3,3,3]]},"opponent":"Bob","id":1456074443980800058,"roller":1456074443980800025,"steps":[1456074443980800058]}');
INSERT INTO "state" VALUES(1456074443980800023,'seat',1456074443980800025,'{"type":"seat","character":1456074443980800029,"id":1456074443980800025}');
INSERT INTO "state" VALUES(1456074443980800023,'seat',1456074443980800026,'{"type":"seat","character":1456074443980800033,"id":1456074443980800026}');
INSERT INTO "state" VALUES(1456074443980800023,'setup',0,'{"type":"setup","gms":[1456074443980800024]}');
INSERT INTO "state" VALUES(1456074443980800023,'task',1456074443980800048,'{"type":"task","name":"Lock","who":{"name":"Wire","player":1456074443980800026,"character":1456074443980800033},"pool":"2","threshold":5,"interval":3600.0,"rules":"house","step":1456074443980800050,"rolls":1,"latest":{"first":[5,2]},"id":1456074443980800048}');
CREATE TABLE steps (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    data TEXT NOT NULL
);
INSERT INTO "steps" VALUES(1,1456074443980800023,'[1456074443980800027,1456074443980800024,"Gem","/gm claim",null,[["setup",0,null]]]');
INSERT INTO "steps" VALUES(2,1456074443980800023,'[1456074443980800029,1456074443980800025,"Ann","/character create",null,[["character",1456074443980800029,null],["seat",1456074443980800025,null]]]');
INSERT INTO "steps" VALUES(3,1456074443980800023,'[1456074443980800031,1456074443980800025,"Ann","/character weapon",null,[["character",1456074443980800029,{"type":"character","name":"Kestrel","player":1456074443980800025,"sheet":{"metatype":"Elf","ratings":{"Body":4,"Agility":5,"Reaction":4,"Strength":3,"Charisma":3,"Intuition":4,"Logic":2,"Willpower":3,"Edge":3,"Ballistic":8,"Impact":6},"skills":{"Pistols":{"attribute":"Agility","rating":4,"specialisation":"Revolvers"},"Dodge":{"attribute":"Reaction","rating":2}},"groups":{"Stealth":2}},"edge_left":3,"id":1456074443980800029}]]]');
INSERT INTO "steps" VALUES(4,1456074443980800023,'[1456074443980800033,1456074443980800026,"Bob","/character create",null,[["character",1456074443980800033,null],["seat",1456074443980800026,null]]]');
INSERT INTO "steps" VALUES(5,1456074443980800023,'[1456074443980800035,1456074443980800025,"Ann","/init join",1456074443980800035,[["fight",0,null]]]');
INSERT INTO "steps" VALUES(6,1456074443980800023,'[1456074443980800037,1456074443980800026,"Bob","/init join",1456074443980800037,[["fight",0,{"type":"fight","fight":{"combatants":[{"id":1456074443980800029,"condition":[8,1,0,true,3,4],"initiative":8,"base_passes":1,"throw":{"first":[3,3,3,3,3,3,3,3]}}]},"opened":1456074443980800035,"step":1456074443980800035}]]]');
INSERT INTO "steps" VALUES(7,1456074443980800023,'[1456074443980800039,1456074443980800024,"Gem","/init add",1456074443980800039,[["character",1456074443980800039,null],["character",1456074443980800040,null],["fight",0,{"type":"fight","fight":{"combatants":[{"id":1456074443980800029,"condition":[8,1,0,true,3,4],"initiative":8,"base_passes":1,"throw":{"first":[3,3,3,3,3,3,3,3]}},{"id":1456074443980800033,"condition":[5,1,0,true,2,2],"initiative":5,"base_passes":1,"throw":{"first":[3,3,3,3,3]}}]},"opened":1456074443980800035,"step":1456074443980800035}]]]');
INSERT INTO "steps" VALUES(8,1456074443980800023,'[1456074443980800042,1456074443980800024,"Gem","/init add",1456074443980800042,[["character",1456074443980800042,null],["fight",0,{"type":"fight","fight":{"combatants":[{"id":1456074443980800029,"condition":[8,1,0,true,3,4],"initiative":8,"base_passes":1,"throw":{"first":[3,3,3,3,3,3,3,3]}},{"id":1456074443980800033,"condition":[5,1,0,true,2,2],"initiative":5,"base_passes":1,"throw":{"first":[3,3,3,3,3]}},{"id":1456074443980800039,"condition":[6,1,0,true,0,1],"initiative":6,"base_passes":1,"throw":{"first":[3,3,3,3,3,3]}},{"id":1456074443980800040,"condition":[6,1,0,true,0,1],"initiative":6,"base_passes":1,"throw":{"first":[3,3,3,3,3,3]}}]},"opened":1456074443980800035,"step":1456074443980800035}]]]');
INSERT INTO "steps" VALUES(9,1456074443980800023,'[1456074443980800044,1456074443980800024,"Gem","/init start",null,[["fight",0,{"type":"fight","fight":{"combatants":[{"id":1456074443980800029,"condition":[8,1,0,true,3,4],"initiative":8,"base_passes":1,"throw":{"first":[3,3,3,3,3,3,3,3]}},{"id":1456074443980800033,"condition":[5,1,0,true,2,2],"initiative":5,"base_passes":1,"throw":{"first":[3,3,3,3,3]}},{"id":1456074443980800039,"condition":[6,1,0,true,0,1],"initiative":6,"base_passes":1,"throw":{"first":[3,3,3,3,3,3]}},{"id":1456074443980800040,"condition":[6,1,0,true,0,1],"initiative":6,"base_passes":1,"throw":{"first":[3,3,3,3,3,3]}},{"id":1456074443980800042,"condition":[2,1,0,true,0,0],"initiative":2,"base_passes":1,"throw":{"first":[3,3]}}]},"opened":1456074443980800035,"step":1456074443980800035}]]]');
INSERT INTO "steps" VALUES(10,1456074443980800023,'[1456074443980800046,1456074443980800025,"Ann","/edge spend",null,[["character",1456074443980800029,{"type":"character","name":"Kestrel","player":1456074443980800025,"sheet":{"metatype":"Elf","ratings":{"Body":4,"Agility":5,"Reaction":4,"Strength":3,"Charisma":3,"Intuition":4,"Logic":2,"Willpower":3,"Edge":3,"Ballistic":8,"Impact":6},"skills":{"Pistols":{"attribute":"Agility","rating":4,"specialisation":"Revolvers"},"Dodge":{"attribute":"Reaction","rating":2}},"groups":{"Stealth":2},"weapons":[{"name":"Ruger","pool":"pistols -7","damage":{"value":6},"ap":-2}]},"edge_left":3,"id":1456074443980800029}]]]');
INSERT INTO "steps" VALUES(11,1456074443980800023,'[1456074443980800048,1456074443980800026,"Bob","/extended start",null,[["task",1456074443980800048,null]]]');
INSERT INTO "steps" VALUES(12,1456074443980800023,'[1456074443980800050,1456074443980800026,"Bob","/extended roll",1456074443980800050,[["task",1456074443980800048,{"type":"task","name":"Lock","who":{"name":"Wire","player":1456074443980800026,"character":1456074443980800033},"pool":"2","threshold":5,"interval":3600.0,"rules":"house","step":1456074443980800048,"id":1456074443980800048}],["roll",1456074443980800050,null]]]');
INSERT INTO "steps" VALUES(13,1456074443980800023,'[1456074443980800055,1456074443980800026,"Bob","an attack''s damage",1456074443980800052,[["character",1456074443980800033,{"type":"character","name":"Wire","player":1456074443980800026,"sheet":{"ratings":{"Body":3,"Reaction":2,"Intuition":3,"Willpower":3,"Edge":2,"Ballistic":4,"Impact":4}},"edge_left":2,"id":1456074443980800033}],["roll",1456074443980800052,{"type":"attack","victim":{"name":"Wire","player":1456074443980800026,"character":1456074443980800033},"strike":{"value":5,"track":"physical"},"id":1456074443980800052,"roller":1456074443980800024,"steps":[1456074443980800052,1456074443980800054],"rules":"house","sides":[{"who":{"name":"Ganger 1","character":1456074443980800039,"npc":true},"pool":{"terms":[["",2]]},"throw":{"first":[5,5]}},{"who":{"name":"Wire","player":1456074443980800026,"character":1456074443980800033},"pool":{"terms":[["Reaction",2]]},"throw":{"first":[3,3]},"open":true}]}]]]');
INSERT INTO "steps" VALUES(14,1456074443980800023,'[1456074443980800056,1456074443980800025,"Ann","/attack",1456074443980800056,[["fight",0,{"type":"fight","fight":{"combatants":[{"id":1456074443980800029,"condition":[8,1,0,true,3,4],"initiative":8,"base_passes":1,"throw":{"first":[3,3,3,3,3,3,3,3]}},{"id":1456074443980800033,"condition":[5,1,0,true,2,2],"initiative":5,"base_passes":1,"throw":{"first":[3,3,3,3,3]}},{"id":1456074443980800039,"condition":[6,1,0,true,0,1],"initiative":6,"base_passes":1,"throw":{"first":[3,3,3,3,3,3]}},{"id":1456074443980800040,"condition":[6,1,0,true,0,1],"initiative":6,"base_passes":1,"throw":{"first":[3,3,3,3,3,3]}},{"id":1456074443980800042,"condition":[2,1,0,true,0,0],"initiative":2,"base_passes":1,"throw":{"first":[3,3]}}],"started":true,"stack":[1456074443980800029]},"opened":1456074443980800035,"step":1456074443980800044}],["roll",1456074443980800056,null]]]');
CREATE TABLE tables (id INTEGER PRIMARY KEY, guild_id INTEGER);
INSERT INTO "tables" VALUES(1456074443980800023,1456074443980800020);
CREATE INDEX tables_by_guild ON tables (guild_id);
CREATE INDEX steps_by_table ON steps (table_id);
CREATE INDEX log_by_table ON log (table_id, event);
CREATE INDEX log_by_name ON log (table_id, name, event);
COMMIT;
PRAGMA user_version = 1;
PRAGMA application_id = 1162102597;
