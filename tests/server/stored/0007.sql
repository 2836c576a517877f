-- A database of revision 0007, never to be changed. Its seats' tokens are seat-0 and seat-1,
-- and its runs' and packs' token is owner.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0007');
CREATE TABLE discord_channels (
	id BIGINT NOT NULL, 
	server BIGINT NOT NULL, 
	table_id VARCHAR(32), 
	since BIGINT NOT NULL, 
	posted INTEGER NOT NULL, 
	prompted INTEGER NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT one_channel_per_table UNIQUE (table_id), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
CREATE TABLE discord_logins (
	at DOUBLE NOT NULL, 
	PRIMARY KEY (at)
);
CREATE TABLE discord_prompts (
	message BIGINT NOT NULL, 
	channel BIGINT NOT NULL, 
	"key" TEXT NOT NULL, 
	digest VARCHAR(64) NOT NULL, 
	PRIMARY KEY (message)
);
CREATE TABLE discord_servers (
	id BIGINT NOT NULL, 
	language VARCHAR(16) NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE entries (
	table_id VARCHAR(32) NOT NULL, 
	seq INTEGER NOT NULL, 
	kind VARCHAR(16) NOT NULL, 
	seat INTEGER, 
	action_id TEXT, 
	action JSON, 
	dice JSON NOT NULL, 
	events JSON NOT NULL, 
	change JSON NOT NULL, 
	state_version INTEGER NOT NULL, 
	parent INTEGER NOT NULL, 
	clocks JSON NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (table_id, seq), 
	CONSTRAINT one_entry_per_action UNIQUE (table_id, seat, action_id), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "entries" VALUES('kzh7jhitkb7e98',0,'start',NULL,NULL,'null','[]','[]','{"whole":{"roster":["player","player"],"result":null,"drops":[]}}',1,0,'[]',1.79819719295663905142e+09);
INSERT INTO "entries" VALUES('kzh7jhitkb7e98',1,'action',0,'a0','{"column":2}','[]','[{"key":"dropped","args":{"seat":0,"column":2}}]','{"patch":[[["drops",0],2]]}',1,0,'[]',1.79819719299257063868e+09);
INSERT INTO "entries" VALUES('kzh7jhitkb7e98',2,'action',1,'a1','{"column":5}','[]','[{"key":"dropped","args":{"seat":1,"column":5}}]','{"patch":[[["drops",1],5]]}',1,1,'[]',1.7981971930084853172e+09);
INSERT INTO "entries" VALUES('kzh7jhitkb7e98',3,'action',0,'a2','{"column":7}','[]','[{"key":"dropped","args":{"seat":0,"column":7}}]','{"patch":[[["drops",2],7]]}',1,2,'[]',1.79819719302055501942e+09);
INSERT INTO "entries" VALUES('kzh7jhitkb7e98',4,'undo',0,NULL,'null','[]','[{"key":"undone","args":{"seat":0}}]','{"patch":[[["drops"],[2,5]]]}',1,3,'[]',1.79819719303880667686e+09);
INSERT INTO "entries" VALUES('kzh7jhitkb7e98',5,'action',0,'a3','{"column":7}','[]','[{"key":"dropped","args":{"seat":0,"column":7}}]','{"patch":[[["drops",2],7]]}',1,2,'[]',1.79819719305678343769e+09);
INSERT INTO "entries" VALUES('kzh7jhitkb7e98',6,'action',1,'a4','{"column":7}','[]','[{"key":"dropped","args":{"seat":1,"column":7}}]','{"patch":[[["drops",3],7]]}',1,5,'[]',1.79819719306899142262e+09);
INSERT INTO "entries" VALUES('kzh7jhitkb7e98',7,'action',0,'a5','{"column":1}','[]','[{"key":"dropped","args":{"seat":0,"column":1}}]','{"patch":[[["drops",4],1]]}',1,6,'[]',1.79870399628248047829e+09);
CREATE TABLE heartbeats (
	name VARCHAR(16) NOT NULL, 
	at DOUBLE NOT NULL, 
	ballast TEXT, 
	PRIMARY KEY (name)
);
INSERT INTO "heartbeats" VALUES('site',1798197200.0,NULL);
CREATE TABLE lab_reports (
	run_id VARCHAR(32) NOT NULL, 
	html TEXT NOT NULL, 
	PRIMARY KEY (run_id), 
	FOREIGN KEY(run_id) REFERENCES lab_runs (id) ON DELETE CASCADE
);
INSERT INTO "lab_reports" VALUES('finished','<!doctype html><title>A report</title><h1>A finding</h1>');
CREATE TABLE lab_runs (
	id VARCHAR(32) NOT NULL, 
	owner VARCHAR(64) NOT NULL, 
	game TEXT NOT NULL, 
	bots JSON NOT NULL, 
	options JSON NOT NULL, 
	seed BIGINT NOT NULL, 
	games INTEGER NOT NULL, 
	ladder INTEGER NOT NULL, 
	status VARCHAR(16) NOT NULL, 
	bench INTEGER, 
	cancelling BOOLEAN NOT NULL, 
	done INTEGER NOT NULL, 
	total INTEGER NOT NULL, 
	seconds_left DOUBLE, 
	findings JSON, 
	error TEXT, 
	created_at DOUBLE NOT NULL, 
	heard_at DOUBLE NOT NULL, "plan" JSON DEFAULT '{}' NOT NULL, stage VARCHAR(16), base_pack VARCHAR(64), made_pack VARCHAR(64), 
	PRIMARY KEY (id), 
	CONSTRAINT one_run_at_a_time UNIQUE (bench)
);
INSERT INTO "lab_runs" VALUES('finished','4c1029697ee358715d3a14a2add817c4b01651440de808371f78165ac90dc581','connect_four','["random","greedy"]','{}',7,30,0,'finished',NULL,0,30,30,NULL,'["A finding"]',NULL,1700000000.0,1700000001.0,'{}',NULL,NULL,NULL);
INSERT INTO "lab_runs" VALUES('playing','4c1029697ee358715d3a14a2add817c4b01651440de808371f78165ac90dc581','connect_four','["random","greedy"]','{}',7,30,0,'interrupted',NULL,0,10,30,NULL,NULL,NULL,1700000000.0,1700000001.0,'{}',NULL,NULL,NULL);
CREATE TABLE notes (
	table_id VARCHAR(32) NOT NULL, 
	number INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	args JSON NOT NULL, 
	at DOUBLE NOT NULL, sent_as TEXT, 
	PRIMARY KEY (table_id, number), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "notes" VALUES('kzh7jhitkb7e98',1,'chat','{"seat":0,"text":"Good luck"}',1.79819719307944464684e+09,NULL);
INSERT INTO "notes" VALUES('kzh7jhitkb7e98',2,'chat','{"seat":0,"text":"Your turn"}',1.79870399629669499392e+09,'1 c1');
CREATE TABLE pack_pictures (
	pack VARCHAR(64) NOT NULL, 
	picture VARCHAR(64) NOT NULL, 
	PRIMARY KEY (pack, picture), 
	FOREIGN KEY(pack) REFERENCES packs (digest)
);
INSERT INTO "pack_pictures" VALUES('6e602e0e153a6ef4dfd69668c37f26a7769a53d31f509e48ef8b186373dbe970','f80dea060f747aaf9350ac60e55ba70e91112f8b84ef2e1ff5e78073897c73c2');
CREATE TABLE packs (
	digest VARCHAR(64) NOT NULL, 
	files JSON NOT NULL, stored_at DOUBLE DEFAULT '0' NOT NULL, owner VARCHAR(64), 
	PRIMARY KEY (digest)
);
INSERT INTO "packs" VALUES('44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a','{}',1.79870399602202296262e+09,'4c1029697ee358715d3a14a2add817c4b01651440de808371f78165ac90dc581');
INSERT INTO "packs" VALUES('6e602e0e153a6ef4dfd69668c37f26a7769a53d31f509e48ef8b186373dbe970','{".art":"{\"freshman.png\": \"f80dea060f747aaf9350ac60e55ba70e91112f8b84ef2e1ff5e78073897c73c2\"}","abilities.csv":"id,name,mechanic,reach,attack_min,attack_max,chance,share,amount,turns,attack,range,defence,move\nslideshow,Slideshow,splash,1,0,14,25,,,,,,,\nsatellite,Satellite,spotter,,,,,,,,,1,,\nchassis,Light chassis,rally,,,,,,,8,,,,2\ntaunt,Taunt,taunt,2,,,,,,,,,,\nfirst_aid,First aid,heal,2,,,,10,,,,,,\nwireless,Wireless,relay,,,,,,,,,,,\nblackout,Blackout,blackout,,,,,,,,,,,\nsolar_panel,Solar panel,rally,,,,,,,1,1,,10,1\nfirewall,Firewall,aura,,,,,,,,,,15,\nballoons,Balloons,trail,,,,,,6,6,,,,\n","courses.csv":"id,name,original_name\naerospace,Aerospace,Aeroespacial\nautomotive,Automotive,Automotiva\nelectronics,Electronics,Eletrônica\nenergy,Energy,Energia\nsoftware,Software,Software\n","maps.csv":"id,name,starting_pairs,most_obstacles,appear,vanish\nrestaurant,University Restaurant,3,8,12,10\nued,UED,4,10,8,6\nuac,UAC,2,7,18,16\n","obstacles.csv":"id,map,name\ntable,restaurant,Table\nhorse_skull,restaurant,Horse skull\nwild_animal,restaurant,Wild animal\nbrush_fire,restaurant,Brush fire\ncrashed_car,ued,Crashed car\nlab_gear,ued,Lab gear\ncleaner,ued,Cleaner''s bucket\ncard_game,uac,Card game\ncalculus_tutorial,uac,Calculus tutorial\nsnack_bar,uac,Snack bar\n","pack.toml":"format = 1\n\n# \"removed\": a defence of 30 removes 30% of the damage. \"taken\": it lets 30% through.\ndefence_is = \"removed\"\nmost_defence = 90\n\n# A course offers this many of each common kind, and of each of its own kinds.\ncommon_copies = 3\ncourse_copies = 2\narmy_size = 10\n# The first player places this many, then the second all, then the first the rest.\nfirst_placements = 5\n\ntimeouts_to_lose = 3\nquiet_turn_limit = 40\nturn_limit = 400\n","pieces.csv":"id,course,name,original_name,life,attack_min,attack_max,range,defence,move,penalty,penalty_from,penalty_to,ability\nfreshman,,Freshman,Calouro,24,2,14,1,10,3,,,,\nengineer,,Engineer,Engenheiro,22,0,16,3,10,2,50,1,1,\nprofessor,,Professor,Professor,22,3,18,2,10,1,,,,slideshow\npropulsion_specialist,aerospace,Propulsion Specialist,Especialista em propulsão,32,3,21,1,30,5,,,,\ncerrado_elephant,aerospace,Cerrado Elephant,Elefante do Cerrado,21,0,18,4,20,2,,,,\nsatellite_designer,aerospace,Satellite Designer,Projetista de Satélites,25,0,12,2,20,1,,,,satellite\nstructural_designer,automotive,Structural Designer,Projetista de estruturas,20,1,11,2,20,4,,,,chassis\nbaja_driver,automotive,Baja Driver,Piloto de Baja,36,1,12,1,40,1,,,,taunt\ngreat_welder,automotive,Great Welder,Grande Soldador,38,3,16,3,35,2,,,,\nvhdl_programmer,electronics,VHDL Programmer,Programador em VHDL,24,2,15,4,20,1,,,,\nbiomedic,electronics,Biomedic,Biomédico,30,1,11,3,20,3,,,,first_aid\narduino_enthusiast,electronics,Arduino Enthusiast,Entusiasta de Arduino,31,3,17,1,20,1,,,,wireless\nbiogamense,energy,Biogamense,Biogamense,29,3,18,2,10,3,,,,\nitaipu_intern,energy,Itaipu Intern,Estagiária de Itaipu,22,3,19,2,25,1,,,,blackout\nmatriz_employee,energy,Matriz Employee,Funcionário da Matriz,30,1,16,3,20,3,,,,solar_panel\ncpd_intern,software,CPD Intern,Estagiário do CPD,20,0,8,1,60,1,,,,firewall\njava_witness,software,Java Witness,Testemunhas de Javá,26,4,21,3,20,3,20,3,,\ntep_marathoner,software,TEP Marathoner,Maratonista de TEP,25,0,11,2,10,5,,,,balloons\n"}',1.79875808179172372814e+09,NULL);
CREATE TABLE pictures (
	digest VARCHAR(64) NOT NULL, 
	data BLOB NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "pictures" VALUES('f80dea060f747aaf9350ac60e55ba70e91112f8b84ef2e1ff5e78073897c73c2',X'89504E470D0A1A0A0000000D4948445200000002000000020802000000FDD49A730000001649444154789C63BC2322C7C0C0C0C4C0C0C0C0C000000D90011211627C6F0000000049454E44AE426082');
CREATE TABLE ratings (
	table_id VARCHAR(32) NOT NULL, 
	seat INTEGER NOT NULL, 
	stars INTEGER NOT NULL, 
	remark TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (table_id, seat), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "ratings" VALUES('kzh7jhitkb7e98',0,4,'A close match.',1798700000.0);
CREATE TABLE tables (
	id VARCHAR(32) NOT NULL, 
	game TEXT NOT NULL, 
	options JSON NOT NULL, 
	pack VARCHAR(64) NOT NULL, 
	host VARCHAR(64) NOT NULL, 
	revision INTEGER NOT NULL, 
	seq INTEGER NOT NULL, 
	head INTEGER NOT NULL, 
	notes INTEGER NOT NULL, 
	state JSON NOT NULL, 
	state_version INTEGER NOT NULL, 
	seats JSON NOT NULL, 
	waits_for_seats BOOLEAN NOT NULL, 
	clocks JSON NOT NULL, 
	seed VARCHAR(64) NOT NULL, 
	drawn BIGINT NOT NULL, 
	undo_seat INTEGER, 
	undo_count INTEGER NOT NULL, 
	rematch VARCHAR(32), 
	door VARCHAR(64), 
	due_at DOUBLE, 
	changed_at DOUBLE NOT NULL, advice BOOLEAN DEFAULT 1 NOT NULL, asked JSON DEFAULT '[]' NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(pack) REFERENCES packs (digest)
);
INSERT INTO "tables" VALUES('kzh7jhitkb7e98','connect_four','{}','44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a','4740ae6347b0172c01254ff55bae5aff5199f4446e7f6d643d40185b3f475145',9,7,7,2,'{"roster":["player","player"],"result":null,"drops":[2,5,7,7,1]}',1,'[{"controller":"human","name":null,"claimed":false,"arrived":true,"tokens":["0d723a5e4f1199f4fd15919f41af79885fe1b9be314f2328127de443afc5e8dd"],"former":[]},{"controller":"human","name":null,"claimed":false,"arrived":true,"tokens":["eb1093499bfcc900f707c998803b4bd9e7939683200cf405837559774d084e92"],"former":[]}]',0,'[]','866bdadd6b046ada2ceaf65a8866d6d5b6ac14bf702be429af6faa9c1d4ba169',0,0,1,NULL,NULL,NULL,1.79870399629725074772e+09,0,'[7,7]');
CREATE INDEX ix_tables_due_at ON tables (due_at);
CREATE INDEX ix_tables_changed_at ON tables (changed_at);
CREATE INDEX ix_discord_prompts_channel ON discord_prompts (channel);
CREATE INDEX ix_lab_runs_status ON lab_runs (status);
CREATE UNIQUE INDEX one_note_per_remark ON notes (table_id, sent_as);
CREATE INDEX ix_tables_pack ON tables (pack);
CREATE INDEX ix_pack_pictures_picture ON pack_pictures (picture);
COMMIT;
