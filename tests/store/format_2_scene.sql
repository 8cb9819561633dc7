-- A game that Edgewise 2.0.0 left mid-scene, and the buttons that it had posted. Never edit or regenerate this.
-- heal: Reroll misses = edge:1456074443980800094:1456074443980800094:0:reroll
-- heal: Add Edge dice = edge:1456074443980800094:1456074443980800094:0:dice
-- heal: Drop = drop:1456074443980800052:1456074443980800094
-- heal: Next = next:1456074443980800090
-- hidden: View = view:1456074443980800096:1456074443980800096
-- hidden: Reveal = reveal:1456074443980800096:1456074443980800096
-- call: Roll = call:1456074443980800099:1456074443980800099:0
-- call: Roll all = call_all:1456074443980800099:1456074443980800099
-- call: Roll with Edge = call:1456074443980800099:1456074443980800099:1
-- attack: Resolve = resolve:1456074443980800101:1456074443980800101
-- attack: Defend = defend:1456074443980800101:1456074443980800101:0
-- attack: Full defence = defend:1456074443980800101:1456074443980800101:1
-- attack: View = view:1456074443980800101:1456074443980800101
-- board: Attack = aim:1456074443980800090
-- board: Cast = cast:1456074443980800090
-- board: Next = next:1456074443980800090
-- board: Free = tick:1456074443980800090:free:1
-- board: Drop Heal = drop:1456074443980800052:1456074443980800094
-- board: Waiting = waiting
BEGIN TRANSACTION;
CREATE TABLE departures (guild_id INTEGER PRIMARY KEY, since INTEGER NOT NULL);
CREATE TABLE events (id INTEGER PRIMARY KEY);
INSERT INTO "events" VALUES(1456074443980800044);
INSERT INTO "events" VALUES(1456074443980800046);
INSERT INTO "events" VALUES(1456074443980800048);
INSERT INTO "events" VALUES(1456074443980800050);
INSERT INTO "events" VALUES(1456074443980800052);
INSERT INTO "events" VALUES(1456074443980800054);
INSERT INTO "events" VALUES(1456074443980800056);
INSERT INTO "events" VALUES(1456074443980800058);
INSERT INTO "events" VALUES(1456074443980800060);
INSERT INTO "events" VALUES(1456074443980800062);
INSERT INTO "events" VALUES(1456074443980800064);
INSERT INTO "events" VALUES(1456074443980800066);
INSERT INTO "events" VALUES(1456074443980800068);
INSERT INTO "events" VALUES(1456074443980800070);
INSERT INTO "events" VALUES(1456074443980800073);
INSERT INTO "events" VALUES(1456074443980800075);
INSERT INTO "events" VALUES(1456074443980800077);
INSERT INTO "events" VALUES(1456074443980800079);
INSERT INTO "events" VALUES(1456074443980800081);
INSERT INTO "events" VALUES(1456074443980800083);
INSERT INTO "events" VALUES(1456074443980800086);
INSERT INTO "events" VALUES(1456074443980800088);
INSERT INTO "events" VALUES(1456074443980800090);
INSERT INTO "events" VALUES(1456074443980800092);
INSERT INTO "events" VALUES(1456074443980800094);
INSERT INTO "events" VALUES(1456074443980800096);
INSERT INTO "events" VALUES(1456074443980800099);
INSERT INTO "events" VALUES(1456074443980800101);
INSERT INTO "events" VALUES(1456074443980800108);
INSERT INTO "events" VALUES(1456074443980800110);
INSERT INTO "events" VALUES(1456074443980800112);
INSERT INTO "events" VALUES(1456074443980800114);
INSERT INTO "events" VALUES(1456074443980800117);
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "facts" VALUES('commands','12b569cdbdfb052cce40e5116281d55194835852ac9484f07eac7be22ef22945');
CREATE TABLE log (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    event INTEGER NOT NULL,
    name TEXT NOT NULL,
    data TEXT NOT NULL
);
INSERT INTO "log" VALUES(1,1456074443980800040,1456074443980800070,'fixer','{"roll":1456074443980800070,"roller":1456074443980800041,"at":1767225600,"by":1456074443980800041,"by_name":"Gem","note":{"type":"shadowrun.test","who":{"name":"Fixer","character":1456074443980800068,"npc":true},"dice":[[6,[3,3,3,3,3],false]],"pool":5,"role":"roll","verdict":[0,0,false,true,false,false,false]}}');
INSERT INTO "log" VALUES(2,1456074443980800040,1456074443980800079,'sniper','{"roll":1456074443980800079,"roller":1456074443980800041,"at":1767225600,"by":1456074443980800041,"by_name":"Gem","note":{"type":"shadowrun.initiative","who":{"name":"Sniper","character":1456074443980800079,"npc":true,"hidden":true},"dice":[[6,[3,3,3],false]],"pool":3,"hits":0,"score":3}}');
INSERT INTO "log" VALUES(3,1456074443980800040,1456074443980800083,'guard1','{"roll":1456074443980800083,"roller":1456074443980800041,"at":1767225600,"by":1456074443980800041,"by_name":"Gem","note":{"type":"shadowrun.initiative","who":{"name":"Guard 1","character":1456074443980800083,"npc":true},"dice":[[6,[3,3,3,3],false]],"pool":4,"hits":0,"score":4}}');
INSERT INTO "log" VALUES(4,1456074443980800040,1456074443980800086,'wire','{"roll":1456074443980800086,"roller":1456074443980800043,"at":1767225600,"by":1456074443980800043,"by_name":"Bob","note":{"type":"shadowrun.initiative","who":{"name":"Wire","player":1456074443980800043,"character":1456074443980800052},"dice":[[6,[3,3,3,3,3,3,3,3,3,3,3,3],false]],"pool":12,"hits":0,"score":12}}');
INSERT INTO "log" VALUES(5,1456074443980800040,1456074443980800088,'kestrel','{"roll":1456074443980800088,"roller":1456074443980800042,"at":1767225600,"by":1456074443980800042,"by_name":"Ann","note":{"type":"shadowrun.initiative","who":{"name":"Kestrel","player":1456074443980800042,"character":1456074443980800046},"dice":[[6,[3,3,3,3,3,3,3],false]],"pool":7,"hits":0,"score":7}}');
INSERT INTO "log" VALUES(6,1456074443980800040,1456074443980800094,'wire','{"roll":1456074443980800094,"roller":1456074443980800043,"at":1767225600,"by":1456074443980800043,"by_name":"Bob","note":{"type":"shadowrun.test","who":{"name":"Wire","player":1456074443980800043,"character":1456074443980800052},"dice":[[6,[5,5,5,5,3,3,3,3,3,3],false]],"pool":10,"role":"spell","verdict":[4,0,false,false,false,false,false]},"label":"Heal"}');
INSERT INTO "log" VALUES(7,1456074443980800040,1456074443980800094,'wire','{"roll":1456074443980800094,"roller":1456074443980800043,"at":1767225600,"by":1456074443980800043,"by_name":"Bob","note":{"type":"shadowrun.test","who":{"name":"Wire","player":1456074443980800043,"character":1456074443980800052},"dice":[[6,[5,5,5,5,3,3,3,3],false]],"pool":8,"role":"drain","verdict":[4,0,false,false,false,false,false],"taken":[0,"stun"]},"label":"Heal","throw":2}');
INSERT INTO "log" VALUES(8,1456074443980800040,1456074443980800096,'wire','{"roll":1456074443980800096,"roller":1456074443980800043,"at":1767225600,"by":1456074443980800043,"by_name":"Bob","note":{"type":"shadowrun.test","who":{"name":"Wire","player":1456074443980800043,"character":1456074443980800052},"dice":[[6,[3,3,3,3],false]],"pool":4,"role":"roll","verdict":[0,0,false,true,false,false,false]},"visibility":"gm"}');
INSERT INTO "log" VALUES(9,1456074443980800040,1456074443980800101,'guard1','{"roll":1456074443980800101,"roller":1456074443980800041,"at":1767225600,"by":1456074443980800041,"by_name":"Gem","note":{"type":"shadowrun.test","who":{"name":"Guard 1","character":1456074443980800083,"npc":true},"dice":[[6,[5,5],false]],"pool":2,"role":"attack","verdict":[2,0,false,false,false,false,false]}}');
INSERT INTO "log" VALUES(10,1456074443980800107,1456074443980800114,'boss','{"roll":1456074443980800114,"roller":1456074443980800041,"at":1767225600,"by":1456074443980800041,"by_name":"Gem","note":{"type":"coldsun.initiative","who":{"name":"Boss","character":1456074443980800114,"npc":true},"dice":[[6,[3,3,3],false]],"modifier":0,"score":9}}');
INSERT INTO "log" VALUES(11,1456074443980800107,1456074443980800117,'jake','{"roll":1456074443980800117,"roller":1456074443980800042,"at":1767225600,"by":1456074443980800042,"by_name":"Ann","note":{"type":"coldsun.check","who":{"name":"Jake","player":1456074443980800042,"character":1456074443980800112},"dice":[[6,[6,5,4],false]],"modifier":3,"dc":12,"verdict":[18,true,false,1,false],"blow":[5,false],"secret":true},"veiled":true}');
CREATE TABLE memberships (guild_id INTEGER PRIMARY KEY);
CREATE TABLE posts (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    subject INTEGER NOT NULL,
    message INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    PRIMARY KEY (table_id, subject, message)
) WITHOUT ROWID;
INSERT INTO "posts" VALUES(1456074443980800040,1456074443980800046,1456074443980800047,1456074443980800040);
INSERT INTO "posts" VALUES(1456074443980800040,1456074443980800048,1456074443980800049,1456074443980800040);
INSERT INTO "posts" VALUES(1456074443980800040,1456074443980800050,1456074443980800051,1456074443980800040);
INSERT INTO "posts" VALUES(1456074443980800040,1456074443980800052,1456074443980800053,1456074443980800040);
INSERT INTO "posts" VALUES(1456074443980800040,1456074443980800054,1456074443980800055,1456074443980800040);
INSERT INTO "posts" VALUES(1456074443980800040,1456074443980800056,1456074443980800057,1456074443980800040);
INSERT INTO "posts" VALUES(1456074443980800040,1456074443980800058,1456074443980800059,1456074443980800040);
INSERT INTO "posts" VALUES(1456074443980800040,1456074443980800060,1456074443980800061,1456074443980800040);
INSERT INTO "posts" VALUES(1456074443980800040,1456074443980800062,1456074443980800063,1456074443980800040);
INSERT INTO "posts" VALUES(1456074443980800040,1456074443980800066,1456074443980800067,1456074443980800040);
INSERT INTO "posts" VALUES(1456074443980800040,1456074443980800092,1456074443980800093,1456074443980800040);
INSERT INTO "posts" VALUES(1456074443980800040,1456074443980800094,1456074443980800095,1456074443980800040);
INSERT INTO "posts" VALUES(1456074443980800040,1456074443980800099,1456074443980800100,1456074443980800040);
INSERT INTO "posts" VALUES(1456074443980800040,1456074443980800101,1456074443980800103,1456074443980800040);
INSERT INTO "posts" VALUES(1456074443980800040,9223372036854775807,1456074443980800091,1456074443980800040);
INSERT INTO "posts" VALUES(1456074443980800107,1456074443980800110,1456074443980800111,1456074443980800107);
INSERT INTO "posts" VALUES(1456074443980800107,1456074443980800112,1456074443980800113,1456074443980800107);
INSERT INTO "posts" VALUES(1456074443980800107,1456074443980800117,1456074443980800118,1456074443980800107);
INSERT INTO "posts" VALUES(1456074443980800107,9223372036854775807,1456074443980800116,1456074443980800107);
CREATE TABLE set_aside (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    kind TEXT NOT NULL,
    id INTEGER NOT NULL,
    data TEXT NOT NULL
);
CREATE TABLE state (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    kind TEXT NOT NULL,
    id INTEGER NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (table_id, kind, id)
) WITHOUT ROWID;
INSERT INTO "state" VALUES(1456074443980800040,'character',1456074443980800046,'{"type":"character","name":"Kestrel","player":1456074443980800042,"id":1456074443980800046}');
INSERT INTO "state" VALUES(1456074443980800040,'character',1456074443980800052,'{"type":"character","name":"Wire","player":1456074443980800043,"id":1456074443980800052}');
INSERT INTO "state" VALUES(1456074443980800040,'character',1456074443980800058,'{"type":"character","name":"Rotor","player":1456074443980800043,"master":1456074443980800046,"id":1456074443980800058}');
INSERT INTO "state" VALUES(1456074443980800040,'character',1456074443980800068,'{"type":"character","name":"Johnson","player":null,"id":1456074443980800068}');
INSERT INTO "state" VALUES(1456074443980800040,'character',1456074443980800073,'{"type":"character","name":"Traitor","player":null,"id":1456074443980800073}');
INSERT INTO "state" VALUES(1456074443980800040,'character',1456074443980800079,'{"type":"character","name":"Sniper","player":null,"hidden":true,"id":1456074443980800079}');
INSERT INTO "state" VALUES(1456074443980800040,'character',1456074443980800083,'{"type":"character","name":"Guard 1","player":null,"extra":true,"id":1456074443980800083}');
INSERT INTO "state" VALUES(1456074443980800040,'character',1456074443980800084,'{"type":"character","name":"Guard 2","player":null,"extra":true,"id":1456074443980800084}');
INSERT INTO "state" VALUES(1456074443980800040,'fight',0,'{"type":"shadowrun.fight","fight":{"combatants":[{"id":1456074443980800079,"condition":[3,1,0,true,0,0,0,0,0,0],"initiative":3,"base_passes":1,"throw":{"first":[3,3,3]}},{"id":1456074443980800083,"condition":[4,1,0,true,0,2,0,0,1456074443980800083,0],"initiative":4,"base_passes":1,"throw":{"first":[3,3,3,3]},"aimed":[1456074443980800052]},{"id":1456074443980800084,"condition":[4,1,0,true,0,2,0,0,1456074443980800083,0],"initiative":4,"base_passes":1,"throw":{"first":[3,3,3,3]}},{"id":1456074443980800052,"condition":[7,1,0,true,3,3,5,0,0,0],"initiative":7,"base_passes":1,"throw":{"first":[3,3,3,3,3,3,3,3,3,3,3,3]},"acted":true,"upcoming":[7,1,0,true,3,3,5,0,0,0],"used":["complex"]},{"id":1456074443980800046,"condition":[7,2,0,false,3,4,0,0,0,1456074443980800058],"initiative":7,"base_passes":2,"throw":{"first":[3,3,3,3,3,3,3]}},{"id":1456074443980800058,"condition":[7,2,0,true,0,0,0,0,0,0],"initiative":7,"base_passes":2,"throw":{"first":[3,3,3,3,3,3,3]}}],"started":true,"under_way":true,"stack":[1456074443980800052]},"members":[1456074443980800079,1456074443980800083,1456074443980800084,1456074443980800052,1456074443980800046,1456074443980800058],"up":1456074443980800052,"opened":1456074443980800079,"step":1456074443980800090}');
INSERT INTO "state" VALUES(1456074443980800040,'focus',1456074443980800041,'{"type":"focus","character":1456074443980800083,"id":1456074443980800041}');
INSERT INTO "state" VALUES(1456074443980800040,'roll',1456074443980800070,'{"type":"shadowrun.success","id":1456074443980800070,"roller":1456074443980800041,"steps":[1456074443980800070],"rules":"house","sides":[{"who":{"name":"Fixer","character":1456074443980800068,"npc":true},"pool":{"terms":[["Charisma",5]]},"throw":{"first":[3,3,3,3,3]}}]}');
INSERT INTO "state" VALUES(1456074443980800040,'roll',1456074443980800096,'{"type":"shadowrun.success","id":1456074443980800096,"visibility":"gm","roller":1456074443980800043,"steps":[1456074443980800096],"rules":"house","sides":[{"who":{"name":"Wire","player":1456074443980800043,"character":1456074443980800052},"pool":{"terms":[["",4]]},"throw":{"first":[3,3,3,3]},"open":true}]}');
INSERT INTO "state" VALUES(1456074443980800040,'roll',1456074443980800099,'{"type":"shadowrun.call","gm":{"name":"Gem","player":1456074443980800041},"pool":"intuition","called":[{"name":"Kestrel","player":1456074443980800042,"character":1456074443980800046}],"threshold":2,"id":1456074443980800099,"roller":1456074443980800041,"steps":[1456074443980800099],"rules":"house"}');
INSERT INTO "state" VALUES(1456074443980800040,'roll',1456074443980800101,'{"type":"shadowrun.attack","shot":{"repeats":true},"id":1456074443980800101,"roller":1456074443980800041,"steps":[1456074443980800101],"rules":"house","sides":[{"who":{"name":"Guard 1","character":1456074443980800083,"npc":true},"pool":{"terms":[["",2]]},"throw":{"first":[5,5]}}],"overstep":"out of turn","strike":{"value":5,"track":"physical"},"targets":[{"victim":{"name":"Wire","player":1456074443980800043,"character":1456074443980800052}}]}');
INSERT INTO "state" VALUES(1456074443980800040,'seat',1456074443980800042,'{"type":"seat","character":1456074443980800046,"id":1456074443980800042}');
INSERT INTO "state" VALUES(1456074443980800040,'seat',1456074443980800043,'{"type":"seat","character":1456074443980800052,"id":1456074443980800043}');
INSERT INTO "state" VALUES(1456074443980800040,'setup',0,'{"type":"setup","gms":[1456074443980800041]}');
INSERT INTO "state" VALUES(1456074443980800040,'shadowrun.last_attack',1456074443980800083,'{"type":"shadowrun.last_attack","attack":1456074443980800101,"targets":[[1456074443980800052,0]],"aim":[0,0,"single",null,null],"arms":[null,"2","5P",null,null],"id":1456074443980800083}');
INSERT INTO "state" VALUES(1456074443980800040,'shadowrun.last_spell',1456074443980800052,'{"type":"shadowrun.last_spell","roll":1456074443980800094,"spell":"Heal","force":4,"targets":[1456074443980800046],"id":1456074443980800052,"player":1456074443980800043}');
INSERT INTO "state" VALUES(1456074443980800040,'shadowrun.ledger',1456074443980800046,'{"type":"shadowrun.ledger","lines":[[1767225600,[0,40],"Set by hand"]],"id":1456074443980800046,"player":1456074443980800042}');
INSERT INTO "state" VALUES(1456074443980800040,'shadowrun.ledger',1456074443980800052,'{"type":"shadowrun.ledger","lines":[[1767225600,[4,0],"The dockside job"]],"id":1456074443980800052,"player":1456074443980800043}');
INSERT INTO "state" VALUES(1456074443980800040,'shadowrun.sheet',1456074443980800046,'{"type":"shadowrun.sheet","sheet":{"metatype":"Elf","ratings":{"Body":4,"Agility":5,"Reaction":4,"Strength":3,"Charisma":3,"Intuition":4,"Logic":2,"Willpower":3,"Edge":3,"Ballistic":8,"Impact":6,"Response":3,"Signal":3,"System":3,"Firewall":3},"skills":{"Pistols":{"attribute":"Agility","rating":4,"specialisation":"Revolvers"},"Dodge":{"attribute":"Reaction","rating":2}},"groups":{"Stealth":2},"weapons":[{"name":"Ruger","pool":"pistols","damage":{"value":6},"modes":["SA"],"rounds":6,"typed":true}],"vehicles":{"Rotor":{"metatype":"Rotor","ratings":{"Pilot":3,"Body":3,"Ballistic":6,"Impact":6,"Sensor":3},"nature":"vehicle"}}},"id":1456074443980800046,"player":1456074443980800042}');
INSERT INTO "state" VALUES(1456074443980800040,'shadowrun.sheet',1456074443980800052,'{"type":"shadowrun.sheet","sheet":{"ratings":{"Body":3,"Reaction":3,"Intuition":4,"Logic":4,"Willpower":4,"Edge":3,"Magic":5,"Ballistic":6,"Impact":4},"skills":{"Spellcasting":{"attribute":"Magic","rating":5,"defaults":false}},"tradition":"Hermetic","spells":[{"name":"Heal","drain":-2,"category":"Health","base":"Damage Value","mana":true,"touch":true,"sustained":true},{"name":"Armor","drain":3,"category":"Manipulation","sustained":true}]},"id":1456074443980800052,"player":1456074443980800043}');
INSERT INTO "state" VALUES(1456074443980800040,'shadowrun.sheet',1456074443980800058,'{"type":"shadowrun.sheet","sheet":{"metatype":"Rotor","ratings":{"Pilot":3,"Body":3,"Ballistic":6,"Impact":6,"Sensor":3},"nature":"vehicle"},"id":1456074443980800058,"player":1456074443980800043}');
INSERT INTO "state" VALUES(1456074443980800040,'shadowrun.sheet',1456074443980800068,'{"type":"shadowrun.sheet","sheet":{"ratings":{"Charisma":5}},"id":1456074443980800068}');
INSERT INTO "state" VALUES(1456074443980800040,'shadowrun.sheet',1456074443980800073,'{"type":"shadowrun.sheet","sheet":{"ratings":{"Charisma":5}},"id":1456074443980800073}');
INSERT INTO "state" VALUES(1456074443980800040,'shadowrun.sheet',1456074443980800079,'{"type":"shadowrun.sheet","sheet":{"ratings":{"Agility":4,"Initiative":3},"skills":{"Longarms":{"attribute":"Agility","rating":5}}},"id":1456074443980800079}');
INSERT INTO "state" VALUES(1456074443980800040,'shadowrun.sheet',1456074443980800083,'{"type":"shadowrun.sheet","sheet":{"ratings":{"Body":3,"Reaction":2,"Intuition":2,"Willpower":3,"Ballistic":4,"Impact":2},"skills":{"Dodge":{"attribute":"Reaction","rating":1}},"squad":1456074443980800083},"id":1456074443980800083}');
INSERT INTO "state" VALUES(1456074443980800040,'shadowrun.sheet',1456074443980800084,'{"type":"shadowrun.sheet","sheet":{"ratings":{"Body":3,"Reaction":2,"Intuition":2,"Willpower":3,"Ballistic":4,"Impact":2},"skills":{"Dodge":{"attribute":"Reaction","rating":1}},"squad":1456074443980800083},"id":1456074443980800084}');
INSERT INTO "state" VALUES(1456074443980800040,'shadowrun.state',1456074443980800046,'{"type":"shadowrun.state","state":{"damage":{"physical":2,"treated":["magic"]},"guns":{"Ruger":{"ammo":"gel"}},"presence":"cold sim","drone":1456074443980800058,"stowed":{"Rotor":{}}},"id":1456074443980800046,"player":1456074443980800042}');
INSERT INTO "state" VALUES(1456074443980800040,'shadowrun.state',1456074443980800052,'{"type":"shadowrun.state","state":{"damage":{},"effects":[{"source":"typed Initiative","changes":{"Initiative":5}}],"sustained":[{"id":1456074443980800094,"name":"Heal","turns":8}]},"id":1456074443980800052,"player":1456074443980800043}');
INSERT INTO "state" VALUES(1456074443980800040,'shadowrun.state',1456074443980800058,'{"type":"shadowrun.state","state":{},"id":1456074443980800058,"player":1456074443980800043}');
INSERT INTO "state" VALUES(1456074443980800040,'shadowrun.state',1456074443980800068,'{"type":"shadowrun.state","state":{},"id":1456074443980800068}');
INSERT INTO "state" VALUES(1456074443980800040,'shadowrun.state',1456074443980800073,'{"type":"shadowrun.state","state":{},"id":1456074443980800073}');
INSERT INTO "state" VALUES(1456074443980800040,'shadowrun.state',1456074443980800079,'{"type":"shadowrun.state","state":{},"id":1456074443980800079}');
INSERT INTO "state" VALUES(1456074443980800040,'shadowrun.state',1456074443980800083,'{"type":"shadowrun.state","state":{},"id":1456074443980800083}');
INSERT INTO "state" VALUES(1456074443980800040,'shadowrun.state',1456074443980800084,'{"type":"shadowrun.state","state":{},"id":1456074443980800084}');
INSERT INTO "state" VALUES(1456074443980800041,'character',1456074443980800081,'{"type":"character","name":"Sniper","player":1456074443980800041,"id":1456074443980800081}');
INSERT INTO "state" VALUES(1456074443980800041,'shadowrun.sheet',1456074443980800081,'{"type":"shadowrun.sheet","sheet":{"ratings":{"Agility":4,"Initiative":3},"skills":{"Longarms":{"attribute":"Agility","rating":5}}},"id":1456074443980800081,"player":1456074443980800041}');
INSERT INTO "state" VALUES(1456074443980800107,'character',1456074443980800112,'{"type":"character","name":"Jake","player":1456074443980800042,"id":1456074443980800112}');
INSERT INTO "state" VALUES(1456074443980800107,'character',1456074443980800114,'{"type":"character","name":"Boss","player":null,"id":1456074443980800114}');
INSERT INTO "state" VALUES(1456074443980800107,'coldsun.last_attack',1456074443980800112,'{"type":"coldsun.last_attack","target":1456074443980800114,"modifiers":"rifle","damage":"4","id":1456074443980800112,"player":1456074443980800042}');
INSERT INTO "state" VALUES(1456074443980800107,'coldsun.lost',1456074443980800114,'{"type":"coldsun.lost","lost":{"vitality":5},"id":1456074443980800114}');
INSERT INTO "state" VALUES(1456074443980800107,'coldsun.sheet',1456074443980800112,'{"type":"coldsun.sheet","sheet":{"modifiers":{"rifle":[{"value":3}]}},"id":1456074443980800112,"player":1456074443980800042}');
INSERT INTO "state" VALUES(1456074443980800107,'coldsun.sheet',1456074443980800114,'{"type":"coldsun.sheet","sheet":{"vitality":20,"defense":12},"id":1456074443980800114}');
INSERT INTO "state" VALUES(1456074443980800107,'fight',0,'{"type":"coldsun.fight","places":[{"id":1456074443980800114,"modifier":0,"throws":[[3,3,3]]}],"members":[1456074443980800114],"opened":1456074443980800114,"step":1456074443980800114}');
INSERT INTO "state" VALUES(1456074443980800107,'focus',1456074443980800041,'{"type":"focus","character":1456074443980800114,"id":1456074443980800041}');
INSERT INTO "state" VALUES(1456074443980800107,'game',0,'{"type":"game","name":"coldsun"}');
INSERT INTO "state" VALUES(1456074443980800107,'roll',1456074443980800117,'{"type":"coldsun.check","who":{"name":"Jake","player":1456074443980800042,"character":1456074443980800112},"difficulty":{"base":12},"modifiers":[{"value":3,"source":"rifle"}],"faces":[6,5,4],"damage":{"text":"4","dice":[],"totals":[4]},"target":{"name":"Boss","character":1456074443980800114,"npc":true},"secret":true,"id":1456074443980800117,"roller":1456074443980800042,"steps":[1456074443980800117]}');
INSERT INTO "state" VALUES(1456074443980800107,'seat',1456074443980800042,'{"type":"seat","character":1456074443980800112,"id":1456074443980800042}');
INSERT INTO "state" VALUES(1456074443980800107,'setup',0,'{"type":"setup","gms":[1456074443980800041]}');
CREATE TABLE steps (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    data TEXT NOT NULL
);
INSERT INTO "steps" VALUES(1,1456074443980800040,'[1456074443980800046,1456074443980800042,"Ann","/character create",null,[["character",1456074443980800046,null],["seat",1456074443980800042,null],["shadowrun.ledger",1456074443980800046,null],["shadowrun.sheet",1456074443980800046,null],["shadowrun.state",1456074443980800046,null]],1456074443980800040]');
INSERT INTO "steps" VALUES(2,1456074443980800040,'[1456074443980800048,1456074443980800042,"Ann","/character weapon",null,[["shadowrun.sheet",1456074443980800046,{"type":"shadowrun.sheet","sheet":{"metatype":"Elf","ratings":{"Body":4,"Agility":5,"Reaction":4,"Strength":3,"Charisma":3,"Intuition":4,"Logic":2,"Willpower":3,"Edge":3,"Ballistic":8,"Impact":6,"Response":3,"Signal":3,"System":3,"Firewall":3},"skills":{"Pistols":{"attribute":"Agility","rating":4,"specialisation":"Revolvers"},"Dodge":{"attribute":"Reaction","rating":2}},"groups":{"Stealth":2}},"id":1456074443980800046,"player":1456074443980800042}]],1456074443980800040]');
INSERT INTO "steps" VALUES(3,1456074443980800040,'[1456074443980800050,1456074443980800042,"Ann","/reload",null,[["shadowrun.state",1456074443980800046,{"type":"shadowrun.state","state":{},"id":1456074443980800046,"player":1456074443980800042}]],1456074443980800040]');
INSERT INTO "steps" VALUES(4,1456074443980800040,'[1456074443980800052,1456074443980800043,"Bob","/character create",null,[["character",1456074443980800052,null],["seat",1456074443980800043,null],["shadowrun.sheet",1456074443980800052,null],["shadowrun.state",1456074443980800052,null]],1456074443980800040]');
INSERT INTO "steps" VALUES(5,1456074443980800040,'[1456074443980800054,1456074443980800043,"Bob","/character spell",null,[["shadowrun.sheet",1456074443980800052,{"type":"shadowrun.sheet","sheet":{"ratings":{"Body":3,"Reaction":3,"Intuition":4,"Logic":4,"Willpower":4,"Edge":3,"Magic":5,"Ballistic":6,"Impact":4},"skills":{"Spellcasting":{"attribute":"Magic","rating":5,"defaults":false}},"tradition":"Hermetic"},"id":1456074443980800052,"player":1456074443980800043}]],1456074443980800040]');
INSERT INTO "steps" VALUES(6,1456074443980800040,'[1456074443980800056,1456074443980800043,"Bob","/character spell",null,[["shadowrun.sheet",1456074443980800052,{"type":"shadowrun.sheet","sheet":{"ratings":{"Body":3,"Reaction":3,"Intuition":4,"Logic":4,"Willpower":4,"Edge":3,"Magic":5,"Ballistic":6,"Impact":4},"skills":{"Spellcasting":{"attribute":"Magic","rating":5,"defaults":false}},"tradition":"Hermetic","spells":[{"name":"Heal","drain":-2,"category":"Health","base":"Damage Value","mana":true,"touch":true,"sustained":true}]},"id":1456074443980800052,"player":1456074443980800043}]],1456074443980800040]');
INSERT INTO "steps" VALUES(7,1456074443980800040,'[1456074443980800058,1456074443980800042,"Ann","/drone launch",null,[["character",1456074443980800058,null],["shadowrun.sheet",1456074443980800046,{"type":"shadowrun.sheet","sheet":{"metatype":"Elf","ratings":{"Body":4,"Agility":5,"Reaction":4,"Strength":3,"Charisma":3,"Intuition":4,"Logic":2,"Willpower":3,"Edge":3,"Ballistic":8,"Impact":6,"Response":3,"Signal":3,"System":3,"Firewall":3},"skills":{"Pistols":{"attribute":"Agility","rating":4,"specialisation":"Revolvers"},"Dodge":{"attribute":"Reaction","rating":2}},"groups":{"Stealth":2},"weapons":[{"name":"Ruger","pool":"pistols","damage":{"value":6},"modes":["SA"],"rounds":6,"typed":true}]},"id":1456074443980800046,"player":1456074443980800042}],["shadowrun.sheet",1456074443980800058,null],["shadowrun.state",1456074443980800046,{"type":"shadowrun.state","state":{"guns":{"Ruger":{"ammo":"gel"}}},"id":1456074443980800046,"player":1456074443980800042}],["shadowrun.state",1456074443980800058,null]],1456074443980800040]');
INSERT INTO "steps" VALUES(8,1456074443980800040,'[1456074443980800060,1456074443980800042,"Ann","/mode",null,[["shadowrun.state",1456074443980800046,{"type":"shadowrun.state","state":{"guns":{"Ruger":{"ammo":"gel"}},"stowed":{"Rotor":{}}},"id":1456074443980800046,"player":1456074443980800042}]],1456074443980800040]');
INSERT INTO "steps" VALUES(9,1456074443980800040,'[1456074443980800062,1456074443980800041,"Gem","/character give",null,[["character",1456074443980800058,{"type":"character","name":"Rotor","player":1456074443980800042,"master":1456074443980800046,"id":1456074443980800058}],["seat",1456074443980800043,{"type":"seat","character":1456074443980800052,"id":1456074443980800043}],["shadowrun.sheet",1456074443980800058,{"type":"shadowrun.sheet","sheet":{"metatype":"Rotor","ratings":{"Pilot":3,"Body":3,"Ballistic":6,"Impact":6,"Sensor":3},"nature":"vehicle"},"id":1456074443980800058,"player":1456074443980800042}],["shadowrun.state",1456074443980800058,{"type":"shadowrun.state","state":{},"id":1456074443980800058,"player":1456074443980800042}]],1456074443980800040]');
INSERT INTO "steps" VALUES(10,1456074443980800040,'[1456074443980800064,1456074443980800043,"Bob","/character use",null,[["seat",1456074443980800043,{"type":"seat","character":1456074443980800058,"id":1456074443980800043}]],0]');
INSERT INTO "steps" VALUES(11,1456074443980800040,'[1456074443980800066,1456074443980800041,"Gem","/ledger award",null,[["shadowrun.ledger",1456074443980800052,null]],1456074443980800040]');
INSERT INTO "steps" VALUES(12,1456074443980800040,'[1456074443980800068,1456074443980800041,"Gem","/character create",null,[["character",1456074443980800068,null],["shadowrun.sheet",1456074443980800068,null],["shadowrun.state",1456074443980800068,null],["focus",1456074443980800041,null]],0]');
INSERT INTO "steps" VALUES(13,1456074443980800040,'[1456074443980800073,1456074443980800041,"Gem","/character create",null,[["character",1456074443980800073,null],["shadowrun.sheet",1456074443980800073,null],["shadowrun.state",1456074443980800073,null],["focus",1456074443980800041,{"type":"focus","character":1456074443980800068,"id":1456074443980800041}]],0]');
INSERT INTO "steps" VALUES(14,1456074443980800040,'[1456074443980800075,1456074443980800041,"Gem","/character set",null,[["shadowrun.sheet",1456074443980800073,{"type":"shadowrun.sheet","sheet":{"ratings":{"Charisma":4}},"id":1456074443980800073}]],0]');
INSERT INTO "steps" VALUES(15,1456074443980800040,'[1456074443980800077,1456074443980800041,"Gem","/character rename",null,[["character",1456074443980800068,{"type":"character","name":"Fixer","player":null,"id":1456074443980800068}],["focus",1456074443980800041,{"type":"focus","character":1456074443980800073,"id":1456074443980800041}]],0]');
INSERT INTO "steps" VALUES(16,1456074443980800040,'[1456074443980800079,1456074443980800041,"Gem","/init add",1456074443980800079,[["character",1456074443980800079,null],["shadowrun.sheet",1456074443980800079,null],["shadowrun.state",1456074443980800079,null],["focus",1456074443980800041,{"type":"focus","character":1456074443980800068,"id":1456074443980800041}],["fight",0,null]],0]');
INSERT INTO "steps" VALUES(17,1456074443980800040,'[1456074443980800083,1456074443980800041,"Gem","/init add",1456074443980800083,[["character",1456074443980800083,null],["character",1456074443980800084,null],["shadowrun.sheet",1456074443980800083,null],["shadowrun.sheet",1456074443980800084,null],["shadowrun.state",1456074443980800083,null],["shadowrun.state",1456074443980800084,null],["focus",1456074443980800041,{"type":"focus","character":1456074443980800079,"id":1456074443980800041}],["fight",0,{"type":"shadowrun.fight","fight":{"combatants":[{"id":1456074443980800079,"condition":[3,1,0,true,0,0,0,0,0,0],"initiative":3,"base_passes":1,"throw":{"first":[3,3,3]}}]},"members":[1456074443980800079],"opened":1456074443980800079,"step":1456074443980800079}]],1456074443980800040]');
INSERT INTO "steps" VALUES(18,1456074443980800040,'[1456074443980800086,1456074443980800043,"Bob","/init join",1456074443980800086,[["shadowrun.state",1456074443980800052,{"type":"shadowrun.state","state":{},"id":1456074443980800052,"player":1456074443980800043}],["fight",0,{"type":"shadowrun.fight","fight":{"combatants":[{"id":1456074443980800079,"condition":[3,1,0,true,0,0,0,0,0,0],"initiative":3,"base_passes":1,"throw":{"first":[3,3,3]}},{"id":1456074443980800083,"condition":[4,1,0,true,0,2,0,0,1456074443980800083,0],"initiative":4,"base_passes":1,"throw":{"first":[3,3,3,3]}},{"id":1456074443980800084,"condition":[4,1,0,true,0,2,0,0,1456074443980800083,0],"initiative":4,"base_passes":1,"throw":{"first":[3,3,3,3]}}]},"members":[1456074443980800079,1456074443980800083,1456074443980800084],"opened":1456074443980800079,"step":1456074443980800079}]],1456074443980800040]');
INSERT INTO "steps" VALUES(19,1456074443980800040,'[1456074443980800088,1456074443980800042,"Ann","/init join",1456074443980800088,[["fight",0,{"type":"shadowrun.fight","fight":{"combatants":[{"id":1456074443980800079,"condition":[3,1,0,true,0,0,0,0,0,0],"initiative":3,"base_passes":1,"throw":{"first":[3,3,3]}},{"id":1456074443980800083,"condition":[4,1,0,true,0,2,0,0,1456074443980800083,0],"initiative":4,"base_passes":1,"throw":{"first":[3,3,3,3]}},{"id":1456074443980800084,"condition":[4,1,0,true,0,2,0,0,1456074443980800083,0],"initiative":4,"base_passes":1,"throw":{"first":[3,3,3,3]}},{"id":1456074443980800052,"condition":[7,1,0,true,3,3,5,0,0,0],"initiative":7,"base_passes":1,"throw":{"first":[3,3,3,3,3,3,3,3,3,3,3,3]}}]},"members":[1456074443980800079,1456074443980800083,1456074443980800084,1456074443980800052],"opened":1456074443980800079,"step":1456074443980800079}]],1456074443980800040]');
INSERT INTO "steps" VALUES(20,1456074443980800040,'[1456074443980800090,1456074443980800041,"Gem","/init start",null,[["fight",0,{"type":"shadowrun.fight","fight":{"combatants":[{"id":1456074443980800079,"condition":[3,1,0,true,0,0,0,0,0,0],"initiative":3,"base_passes":1,"throw":{"first":[3,3,3]}},{"id":1456074443980800083,"condition":[4,1,0,true,0,2,0,0,1456074443980800083,0],"initiative":4,"base_passes":1,"throw":{"first":[3,3,3,3]}},{"id":1456074443980800084,"condition":[4,1,0,true,0,2,0,0,1456074443980800083,0],"initiative":4,"base_passes":1,"throw":{"first":[3,3,3,3]}},{"id":1456074443980800052,"condition":[7,1,0,true,3,3,5,0,0,0],"initiative":7,"base_passes":1,"throw":{"first":[3,3,3,3,3,3,3,3,3,3,3,3]},"upcoming":[7,1,0,true,3,3,5,0,0,0]},{"id":1456074443980800046,"condition":[7,2,0,false,3,4,0,0,0,1456074443980800058],"initiative":7,"base_passes":2,"throw":{"first":[3,3,3,3,3,3,3]}},{"id":1456074443980800058,"condition":[7,2,0,true,0,0,0,0,0,0],"initiative":7,"base_passes":2,"throw":{"first":[3,3,3,3,3,3,3]}}]},"members":[1456074443980800079,1456074443980800083,1456074443980800084,1456074443980800052,1456074443980800046,1456074443980800058],"opened":1456074443980800079,"step":1456074443980800079}]],1456074443980800040]');
INSERT INTO "steps" VALUES(21,1456074443980800040,'[1456074443980800092,1456074443980800042,"Ann","/damage",null,[["shadowrun.state",1456074443980800046,{"type":"shadowrun.state","state":{"guns":{"Ruger":{"ammo":"gel"}},"presence":"cold sim","drone":1456074443980800058,"stowed":{"Rotor":{}}},"id":1456074443980800046,"player":1456074443980800042}]],1456074443980800040]');
INSERT INTO "steps" VALUES(22,1456074443980800040,'[1456074443980800094,1456074443980800043,"Bob","/cast",1456074443980800094,[["shadowrun.state",1456074443980800046,{"type":"shadowrun.state","state":{"damage":{"physical":6},"guns":{"Ruger":{"ammo":"gel"}},"presence":"cold sim","drone":1456074443980800058,"stowed":{"Rotor":{}}},"id":1456074443980800046,"player":1456074443980800042}],["shadowrun.state",1456074443980800052,{"type":"shadowrun.state","state":{"effects":[{"source":"typed Initiative","changes":{"Initiative":5}}]},"id":1456074443980800052,"player":1456074443980800043}],["roll",1456074443980800094,null],["fight",0,{"type":"shadowrun.fight","fight":{"combatants":[{"id":1456074443980800079,"condition":[3,1,0,true,0,0,0,0,0,0],"initiative":3,"base_passes":1,"throw":{"first":[3,3,3]}},{"id":1456074443980800083,"condition":[4,1,0,true,0,2,0,0,1456074443980800083,0],"initiative":4,"base_passes":1,"throw":{"first":[3,3,3,3]}},{"id":1456074443980800084,"condition":[4,1,0,true,0,2,0,0,1456074443980800083,0],"initiative":4,"base_passes":1,"throw":{"first":[3,3,3,3]}},{"id":1456074443980800052,"condition":[7,1,0,true,3,3,5,0,0,0],"initiative":7,"base_passes":1,"throw":{"first":[3,3,3,3,3,3,3,3,3,3,3,3]},"upcoming":[7,1,0,true,3,3,5,0,0,0]},{"id":1456074443980800046,"condition":[7,2,0,false,3,4,0,0,0,1456074443980800058],"initiative":7,"base_passes":2,"throw":{"first":[3,3,3,3,3,3,3]}},{"id":1456074443980800058,"condition":[7,2,0,true,0,0,0,0,0,0],"initiative":7,"base_passes":2,"throw":{"first":[3,3,3,3,3,3,3]}}],"started":true,"stack":[1456074443980800052]},"members":[1456074443980800079,1456074443980800083,1456074443980800084,1456074443980800052,1456074443980800046,1456074443980800058],"up":1456074443980800052,"opened":1456074443980800079,"step":1456074443980800090}],["shadowrun.last_spell",1456074443980800052,null]],1456074443980800040]');
INSERT INTO "steps" VALUES(23,1456074443980800040,'[1456074443980800099,1456074443980800041,"Gem","/call",1456074443980800099,[["roll",1456074443980800099,null]],1456074443980800040]');
INSERT INTO "steps" VALUES(24,1456074443980800040,'[1456074443980800101,1456074443980800041,"Gem","/attack",1456074443980800101,[["focus",1456074443980800041,{"type":"focus","character":1456074443980800084,"id":1456074443980800041}],["roll",1456074443980800101,null],["fight",0,{"type":"shadowrun.fight","fight":{"combatants":[{"id":1456074443980800079,"condition":[3,1,0,true,0,0,0,0,0,0],"initiative":3,"base_passes":1,"throw":{"first":[3,3,3]}},{"id":1456074443980800083,"condition":[4,1,0,true,0,2,0,0,1456074443980800083,0],"initiative":4,"base_passes":1,"throw":{"first":[3,3,3,3]}},{"id":1456074443980800084,"condition":[4,1,0,true,0,2,0,0,1456074443980800083,0],"initiative":4,"base_passes":1,"throw":{"first":[3,3,3,3]}},{"id":1456074443980800052,"condition":[7,1,0,true,3,3,5,0,0,0],"initiative":7,"base_passes":1,"throw":{"first":[3,3,3,3,3,3,3,3,3,3,3,3]},"acted":true,"upcoming":[7,1,0,true,3,3,5,0,0,0],"used":["complex"]},{"id":1456074443980800046,"condition":[7,2,-2,false,3,4,0,0,0,1456074443980800058],"initiative":7,"base_passes":2,"throw":{"first":[3,3,3,3,3,3,3]}},{"id":1456074443980800058,"condition":[7,2,-2,true,0,0,0,0,0,0],"initiative":7,"base_passes":2,"throw":{"first":[3,3,3,3,3,3,3]}}],"started":true,"under_way":true,"stack":[1456074443980800052]},"members":[1456074443980800079,1456074443980800083,1456074443980800084,1456074443980800052,1456074443980800046,1456074443980800058],"up":1456074443980800052,"opened":1456074443980800079,"step":1456074443980800090}],["shadowrun.last_attack",1456074443980800083,null]],1456074443980800040]');
INSERT INTO "steps" VALUES(25,1456074443980800107,'[1456074443980800110,1456074443980800041,"Gem","/gm game",null,[["game",0,null]],1456074443980800107]');
INSERT INTO "steps" VALUES(26,1456074443980800107,'[1456074443980800112,1456074443980800042,"Ann","/character create",null,[["character",1456074443980800112,null],["seat",1456074443980800042,null],["coldsun.sheet",1456074443980800112,null]],1456074443980800107]');
INSERT INTO "steps" VALUES(27,1456074443980800107,'[1456074443980800114,1456074443980800041,"Gem","/init add",1456074443980800114,[["character",1456074443980800114,null],["coldsun.sheet",1456074443980800114,null],["focus",1456074443980800041,null],["fight",0,null]],1456074443980800107]');
INSERT INTO "steps" VALUES(28,1456074443980800107,'[1456074443980800117,1456074443980800042,"Ann","/check",1456074443980800117,[["coldsun.lost",1456074443980800114,null],["coldsun.last_attack",1456074443980800112,null],["roll",1456074443980800117,null]],1456074443980800107]');
CREATE TABLE tables (id INTEGER PRIMARY KEY, guild_id INTEGER);
INSERT INTO "tables" VALUES(1456074443980800040,1456074443980800037);
INSERT INTO "tables" VALUES(1456074443980800041,NULL);
INSERT INTO "tables" VALUES(1456074443980800107,1456074443980800037);
CREATE INDEX tables_by_guild ON tables (guild_id);
CREATE INDEX steps_by_table ON steps (table_id);
CREATE INDEX log_by_table ON log (table_id, event);
CREATE INDEX log_by_name ON log (table_id, name, event);
CREATE INDEX set_aside_by_table ON set_aside (table_id);
COMMIT;
PRAGMA user_version = 2;
PRAGMA application_id = 1162102597;
