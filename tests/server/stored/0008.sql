-- A database of revision 0008, never to be changed. Its seats' tokens are seat-0 and seat-1,
-- and its keyring's key is 32 times k.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0008');
CREATE TABLE discord_channels (
	id BIGINT NOT NULL, 
	server BIGINT NOT NULL, 
	table_id VARCHAR(32), 
	since BIGINT NOT NULL, 
	posted INTEGER NOT NULL, 
	prompted INTEGER NOT NULL, called JSON, 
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
INSERT INTO "entries" VALUES('g6eis2tf69ttyy',0,'start',NULL,NULL,'null','[]','[]','{"whole":{"roster":["player","player"],"result":null,"drops":[]}}',1,0,'[]',1.79877319580390381817e+09);
INSERT INTO "entries" VALUES('g6eis2tf69ttyy',1,'action',0,'a0','{"column":4}','[]','[{"key":"dropped","args":{"seat":0,"column":4}}]','{"patch":[[["drops",0],4]]}',1,0,'[{"seat":0,"deadline":1799032395.8039038,"key":null}]',1.79877319582637190814e+09);
INSERT INTO "entries" VALUES('g6eis2tf69ttyy',2,'roll',0,'ce1e961f3142e00a23f147726c7f408f9548a3bb970c5bfa7067cbf9a122ed48','{"roll":"d20+5","title":"hit","secret":false}','[[0,20,17]]','[{"key":"chat_roll","args":{"by":"seat","seat":0,"titled":"yes","title":"hit","working":"d20 [18] + 5","total":"23"}}]','{"patch":[]}',1,1,'[]',1.7987731963685326576e+09);
CREATE TABLE heartbeats (
	name VARCHAR(16) NOT NULL, 
	at DOUBLE NOT NULL, 
	ballast TEXT, 
	PRIMARY KEY (name)
);
CREATE TABLE keyring_items (
	keyring VARCHAR(32) NOT NULL, 
	name VARCHAR(200) NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (keyring, name)
);
INSERT INTO "keyring_items" VALUES('d904ad6dab6a9f1fbcdf5436764255b0','table/g6eis2tf69ttyy','gAAAAABrNxnLS3ab8d84mA1XQsUxccMjGv4YMYkz_a6U9y_nB6l0Gcz6MKI1V8LyIElaP30LL-MoSng2m1PJC9c76cdUGxGBEVzVqavWImv6SvBdA2kZFYEdUdRGPPheIXCLT1PR05AD');
INSERT INTO "keyring_items" VALUES('d904ad6dab6a9f1fbcdf5436764255b0','name','gAAAAABrNxnLBchMTfFqD8AixQ5-nbz7EjP4UyEa5B6NFlahLuDZJ-L6E_CfksNEZoXfxBkR7n976IK1O6DIsNen5A0e5QcD5A==');
CREATE TABLE keyring_keys (
	digest VARCHAR(64) NOT NULL, 
	keyring VARCHAR(32), 
	cipher TEXT NOT NULL, 
	is_new BOOLEAN NOT NULL, 
	seen_at DOUBLE NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "keyring_keys" VALUES('5e318f8cf9cbe249a30812b8ca132d691ded7a91991413558db5758575f5e01f','d904ad6dab6a9f1fbcdf5436764255b0','gAAAAABrNxnLZHxKrxUN4xRi64eYW_RNA2RKjW2hl_72qCDHdyc86Eq8QDIfAGrZtK98gqvWRAeUR6ykV_F-OhQv7QvxE-lIMejt3CoKBxZClooluV8U1Ril0FvOn-qwJeJmty1mvLQ8',0,1.79877319585173869129e+09);
CREATE TABLE lab_reports (
	run_id VARCHAR(32) NOT NULL, 
	html TEXT NOT NULL, 
	PRIMARY KEY (run_id), 
	FOREIGN KEY(run_id) REFERENCES lab_runs (id) ON DELETE CASCADE
);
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
CREATE TABLE notes (
	table_id VARCHAR(32) NOT NULL, 
	number INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	args JSON NOT NULL, 
	at DOUBLE NOT NULL, sent_as TEXT, 
	PRIMARY KEY (table_id, number), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "notes" VALUES('g6eis2tf69ttyy',1,'chat_roll','{"by":"seat","seat":0,"titled":"yes","title":"hit","working":"d20 [18] + 5","total":"23","seq":2}',1.79877319636879897117e+09,'0 ce1e961f3142e00a23f147726c7f408f9548a3bb970c5bfa7067cbf9a122ed48');
INSERT INTO "notes" VALUES('g6eis2tf69ttyy',2,'paused','{"seat":1}',1.79877319637276315692e+09,NULL);
CREATE TABLE pack_pictures (
	pack VARCHAR(64) NOT NULL, 
	picture VARCHAR(64) NOT NULL, 
	PRIMARY KEY (pack, picture), 
	FOREIGN KEY(pack) REFERENCES packs (digest)
);
CREATE TABLE packs (
	digest VARCHAR(64) NOT NULL, 
	files JSON NOT NULL, stored_at DOUBLE DEFAULT '0' NOT NULL, owner VARCHAR(64), 
	PRIMARY KEY (digest)
);
INSERT INTO "packs" VALUES('44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a','{}',1.79877319580745935433e+09,NULL);
CREATE TABLE pictures (
	digest VARCHAR(64) NOT NULL, 
	data BLOB NOT NULL, 
	PRIMARY KEY (digest)
);
CREATE TABLE ratings (
	table_id VARCHAR(32) NOT NULL, 
	seat INTEGER NOT NULL, 
	stars INTEGER NOT NULL, 
	remark TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (table_id, seat), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
CREATE TABLE saved_rolls (
	owner VARCHAR(64) NOT NULL, 
	name VARCHAR(40) NOT NULL, 
	roll TEXT NOT NULL, 
	PRIMARY KEY (owner, name)
);
INSERT INTO "saved_rolls" VALUES('d904ad6dab6a9f1fbcdf5436764255b0','hit','d20+5');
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
	changed_at DOUBLE NOT NULL, advice BOOLEAN DEFAULT 1 NOT NULL, asked JSON DEFAULT '[]' NOT NULL, pace JSON DEFAULT '{}' NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(pack) REFERENCES packs (digest)
);
INSERT INTO "tables" VALUES('g6eis2tf69ttyy','connect_four','{}','44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a','dea9bd5006e562a89323de0c1915a0c52c63123a6c61261e6b8ff0941036c6f9',3,2,1,2,'{"roster":["player","player"],"result":null,"drops":[4]}',1,'[{"controller":"human","name":null,"claimed":false,"arrived":true,"tokens":["0d723a5e4f1199f4fd15919f41af79885fe1b9be314f2328127de443afc5e8dd"],"former":[],"quiet":false,"stand_in":null,"left_at":null},{"controller":"human","name":null,"claimed":false,"arrived":false,"tokens":["eb1093499bfcc900f707c998803b4bd9e7939683200cf405837559774d084e92"],"former":[],"quiet":false,"stand_in":null,"left_at":null}]',0,'[{"seat":1,"deadline":1799032395.826372,"key":null}]','aed68f1d11089ca0d3af8c7b1e2694a39fd74258f3ec28868d0d2e137fe4cb0e',1,NULL,0,NULL,NULL,NULL,1.79877319637296485899e+09,1,'[1,1]','{"seconds":259200.0,"paused_at":1798773196.3727632,"missed":[],"deserted":false}');
CREATE INDEX ix_tables_due_at ON tables (due_at);
CREATE INDEX ix_tables_changed_at ON tables (changed_at);
CREATE INDEX ix_discord_prompts_channel ON discord_prompts (channel);
CREATE INDEX ix_lab_runs_status ON lab_runs (status);
CREATE UNIQUE INDEX one_note_per_remark ON notes (table_id, sent_as);
CREATE INDEX ix_tables_pack ON tables (pack);
CREATE INDEX ix_pack_pictures_picture ON pack_pictures (picture);
CREATE INDEX ix_keyring_keys_keyring ON keyring_keys (keyring);
COMMIT;
