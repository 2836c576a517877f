-- A database of revision 0009, never to be changed. Its seats' tokens are seat-0 and seat-1.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0009');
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
	at DOUBLE NOT NULL, packed_change BLOB, 
	PRIMARY KEY (table_id, seq), 
	CONSTRAINT one_entry_per_action UNIQUE (table_id, seat, action_id), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "entries" VALUES('x5usx25dncjwx5',0,'start',NULL,NULL,'null','[[0,91,78],[1,90,20],[2,89,62],[3,88,29],[4,87,55],[5,86,40],[6,85,36],[7,84,25],[8,83,38],[9,82,23],[10,81,32],[11,80,48],[12,79,72],[13,78,2],[14,77,73],[15,76,55],[16,75,64],[17,74,66],[18,73,69],[19,72,51],[20,71,18],[21,70,3],[22,69,19],[23,68,37],[24,67,58],[25,66,44],[26,65,57],[27,64,1],[28,63,51],[29,62,56],[30,61,39],[31,60,4],[32,59,34],[33,58,11],[34,57,15],[35,56,11],[36,55,22],[37,54,6],[38,53,43],[39,52,37],[40,51,19],[41,50,17],[42,49,3],[43,48,37],[44,47,46],[45,46,1],[46,45,41],[47,44,28],[48,43,18],[49,42,19],[50,41,3],[51,40,27],[52,39,33],[53,38,25],[54,37,7],[55,36,17],[56,35,34],[57,34,26],[58,33,1],[59,32,1],[60,31,28],[61,30,22],[62,29,27],[63,28,22],[64,27,18],[65,26,16],[66,25,11],[67,24,17],[68,23,2],[69,22,5],[70,21,17],[71,20,12],[72,19,18],[73,18,15],[74,17,11],[75,16,13],[76,15,9],[77,14,2],[78,13,6],[79,12,9],[80,11,4],[81,10,5],[82,9,0],[83,8,5],[84,7,1],[85,6,3],[86,5,0],[87,4,1],[88,3,1],[89,2,1],[90,24,12],[91,23,20],[92,22,19],[93,21,12],[94,20,15],[95,19,13],[96,18,16],[97,17,16],[98,16,3],[99,15,14],[100,14,3],[101,13,11],[102,12,6],[103,11,7],[104,10,2],[105,9,8],[106,8,6],[107,7,6],[108,6,3],[109,5,1],[110,4,2],[111,3,0],[112,2,1]]','[{"key":"semester_began","args":{"semester":1,"count":4}},{"key":"turn_began","args":{"seat":0}},{"key":"drew","args":{"seat":0,"card":"flash_cards"},"only":[0]},{"key":"drew_unseen","args":{"seat":0},"but":[0]}]','null',1,0,'[]',1.79878065497538042064e+09,X'B5554992E3460CFC0BCF3A748F7DD2573A3A2AC0224896590BA71669D41DFDF749A0285963FBE83911B5019989859FC3754D9E87F3E79053A99C87F3DBB07BBAC13ADD8DF7D390B9345F87736CDE637FA5823703D9EA522CB85938707FFE7A1A6ACBD83CBFBDE2A1A57DE76938BF609BC9AE7205764897C3DA938B15B7BF9D8639D95674B3D8848870F1727AE9D1DD12C5CD1B5613974DCE3E87D8C278C42CB54D1C8170D8DBC78757F83359366D1FCE33F9C20292A3196FDD4B69E35F6C1F943C97921435CE806D72B6EAEAEBF4779C6FCF71BE3730067D33A61FBF23D81FCFC1268AF6F770FAF3390C47B704FADFC2601DF96A53E02C1B43D93392AD3C4AA5BCD087DA534A53CF984DDEC373127B4C69BBA61C60E2939D5E00BEB59A74F582D1F960C636CFF2D05329C6FA748D58551737CEDD776E21748B6E5366EA8B853228ABE95DAD9E0D4A531DD15EC98913BB5205D69E5DFEB1FB940FE429DF2AFB8EF84ADECF087B780DBD5D3CD3A573D67AB59BB00F2E4E26D0AEEEE03D2E0C73853AE6E28AABD270947352232795F81FE750B3ECB41FAAD9169036CA37A1DC00CBC505665E6F7515D902494B16B5F2C6E22024BB999A1D89809E178E939CEFCCD9687F761770052E4EF5F0DE2D99F655A21430352149D977D1B3AB37CD15F434425F4994D22F201B46E5121E4CB99A9A8C1A1A339A5D71B8400BEB2518CE76B9393B61273031980C41BB39B5380941C65CEA287103D00FD05EE5553E54716405CDE8800CF5B9DCABC459B901F9A76214E5EC182F97E626EEB5B69595F95FDAA38CFBD3C975C9156475851F3E20AC66F77B236F268CACAECEDE30036B51A6D20A5D1C19AE52E322AB55B4662697FF8BF053B98C1E192C1A31F3EC3529764D09F1D2F26890B269563CD94D5323A8B9A2A0DC4533C4D9F27E5FE494A4F2179967E20E6A1AF25DB112907F73753AE447DADC5D47F18FAAD893E6F2A9FA42CB9AD4DE91BBEA586A86A0468798F624E990B169EA6F249841278916D94D1806120E8AF6EA85F2A11D5AF6D6F7349A4CE23A49194D0AE71756CFFDF0807925F483C950506141D44C93C6DA31B35A66A309919E75C542B7A383B55860BEFD92734C0673FCA8108F1C468853A14784910C4181D57437EF27F47F2BDC822A1CF0DB28742BF729A6591318892B6AEB1D31A5523124633D3070BCB89CA2F4C4B15336E7FD6167168AC7227090D6E8FFC8C2D049FEA9D6377E4CFFBEFBFABCFBFEF5F513');
INSERT INTO "entries" VALUES('x5usx25dncjwx5',1,'action',0,'a0','{"type":"teach","card":"box_scores","desk":1}','[[113,6,3]]','[{"key":"rolled","args":{"seat":0,"card":"box_scores","desk":1,"face":4,"lands":true}},{"key":"landed","args":{"seat":0,"card":"box_scores","desk":1}}]','null',1,0,'[]',1.79878065656325101858e+09,X'458ED10AC3300845FFC5E73C6CAFF995108A4DED22CB4CA9160A65FF3EDB0DF676CEF52A1EB0A0950A31A5044B4525C801045F2C0FA733EC2CA6CEF74BE75EB6BF4DA44F85700BD048B5CBC9391C3F830863DF072D7D259F80121A442FA32AABA1B8C9D69A07233736F6564CF97D9DAE28D3F75C02DA175A8DFDB900863C94CA4E138D68673437D43A145C7D21E7FCFE00');
INSERT INTO "entries" VALUES('x5usx25dncjwx5',2,'action',0,'a1','{"type":"subject","subject":"maths"}','[]','[{"key":"named","args":{"seat":0,"desk":1,"subject":"maths"}}]','{"patch":[[["phase"],"actions"],[["focus"],0],[["desks",0,"subject"],"maths"]]}',1,1,'[]',1.79878065657048630708e+09,NULL);
INSERT INTO "entries" VALUES('x5usx25dncjwx5',3,'action',0,'a2','{"type":"teach","card":"tai_chi","desk":2}','[[114,6,0]]','[{"key":"rolled","args":{"seat":0,"card":"tai_chi","desk":2,"face":1,"lands":false}},{"key":"lost","args":{"seat":0,"card":"tai_chi","desk":2}}]','{"patch":[[["points"],0],[["discards",0],"tai_chi"],[["hands",0],["expertise","debate","flash_cards"]]]}',1,2,'[]',1.79878065657607841493e+09,NULL);
INSERT INTO "entries" VALUES('x5usx25dncjwx5',4,'action',0,'a3','{"type":"end"}','[]','[{"key":"turn_began","args":{"seat":1}},{"key":"drew","args":{"seat":1,"card":"picture_book"},"only":[1]},{"key":"drew_unseen","args":{"seat":1},"but":[1]}]','null',1,3,'[]',1.79878065658126616481e+09,X'6D53CB8EDD3008FD97ACB3E8545DF5574691C5B5B9098D6D5CEC4C3AAAFAEF053233BA7DAC023186F3C03FA706236ED3D7E7E7E7691C52FB347F5AE6CFCB6C3942DC50A6657EF2BCF0CB43D698EAE8D37B71C2B86BA255545328D0A679C21F7183BAA2861B170C2FD46968D240843D10FE8671FC7D5EF1EC0D9A0E9BA7C4F1285807C8AB66E3182C54570D657B1D5BD1A0401F28DD23D9D11A148E7B18429035C9B8624D76DE102538ABAB85B65AA190461172A655A06D36A5673E43E1415CED2C83D0B0FF37064941AFA093E8FD2AE0B386AEB8AC6443901106070F7C660DCD71508115BD48038AAE8F7224636730B98F00AADD9D8F9A8C206678BD506A85427F039D5D5EE703438FA2A1B99122EBEC150A58A145AB50F9530F8EF24EA837D78392D59F2C7BDF10FFD13E72B9AE26BA247790833A7EF45061DDDDEF07E49068AD973AED680D4777A6450DB9C4694AE2C6BC9BACD1D1863B90FC8FF0C3BADCB23AD87DA2E03DBB297163D6796C142BADDB087D775732C4DDAD31D43874A1E8C51D4289D8DE1361BEEB773DB01BCFAE6A06C89762BDA8FFE1245BFFE9063BBDEB68FD752B1ABB970FDB570E71535DEBD05CC73E44050D092E4B92400157345D776C5838219B16422965B471AAE8B5BDAA7C39DEB4E4D337176E41C05AB3AD5172387FB07A7C0F1F304FD0F710441574582AAA40D2598B3F545F89697E9ABF2CDA8CA2BE7A0CEED0B2FCFA0D');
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
CREATE TABLE keyring_keys (
	digest VARCHAR(64) NOT NULL, 
	keyring VARCHAR(32), 
	cipher TEXT NOT NULL, 
	is_new BOOLEAN NOT NULL, 
	seen_at DOUBLE NOT NULL, 
	PRIMARY KEY (digest)
);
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
INSERT INTO "packs" VALUES('81c5e50e8c7686bd44f2bb88b84c46ce9afb5134a8e486730a1581594c395b4e','{"assistants.csv":"id,name,chinese_name,copies,price,styles,cures,inspires\nlab_rat,Lab Rat,實驗鼠,1,1,K,maths science,\nparrot,Parrot,學舌鸚鵡,1,1,A,chinese english,\nowl,Library Owl,圖書館貓頭鷹,1,1,VR,society,\nschool_dog,School Dog,校狗,1,1,,art sport,\nfirefly,Firefly,螢火蟲,1,4,,,yes\n","environments.csv":"id,name,chinese_name,copies,shares_skills,die_bonus,look_discount,styles,style_free,cures,inspires,power\ncommunity,Independent Educators'' Community,獨立教育工作社群,1,yes,,,,,,,\nequal_dignity,Equal Dignity,師生人格平等,1,,1,,,,,,\n","lessons.csv":"id,name,chinese_name,copies,subjects,styles,interested,uninterested,cures,inspires,looks,imprintable\ntutoring,Tutoring,個別輔導,3,all,,1,1,,,yes,no\nlong_walk,A Long Walk,散步談心,1,all,K,1,1,yes,,,\nsmall_wins,Small Wins,小小成就,1,all,,1,1,,,,\nown_story,My Own Story,現身說法,1,all,A,1,1,yes,,,\nblackboard,Chalk and Talk,板書講解,1,all,VA,2,1,,,,\nworksheet,Worksheet,學習單,1,all,R,2,1,,,,\nproject,Free Project,自主專題,1,all,VARK,2,x,,,,\npeer_teaching,Peer Teaching,同儕互教,1,all,AK,1,1,,,,\nmind_map,Mind Map,心智圖,1,all,VR,1,x,,,,\nguest,Surprise Guest,神祕嘉賓,1,all,VA,1,1,,yes,,\nboard_game,Board Game,桌上遊戲,1,maths english society,VK,1,1,yes,,,\norigami,Origami,摺紙,1,maths art,VK,3,1,,,,\nmarket,Market Day,跳蚤市場,1,maths society english,AK,2,1,,,,\nproof,An Elegant Proof,漂亮的證明,1,maths,R,6,x,,,,\nmagic,Magic Trick,魔術表演,1,maths science,V,1,1,yes,yes,,\nblocks,Building Blocks,堆積木,1,maths science art,K,3,2,,,,\nriddles,Riddles,猜謎語,1,maths chinese english,AR,2,1,,,,\ncoding,Coding Club,程式社,1,maths science english,RK,4,x,,,,\nbox_scores,Box Scores,球賽統計,1,maths sport,VR,2,2,yes,,,\nrhythm,Clapping Rhythms,拍手打節奏,1,maths art sport,AK,2,1,,,,\ndetective,Detective Case,偵探辦案,1,maths science society chinese,R,2,1,,,yes,\npicture_book,Picture Book,繪本共讀,1,chinese english art,VR,1,1,yes,,,\ncalligraphy,Calligraphy,寫書法,1,chinese art,VK,3,x,,,,\npoetry,Poetry Aloud,詩歌朗誦,1,chinese english,AR,3,x,,,,\nclassics,The Classics,經典導讀,1,chinese society,R,6,x,,,,\ndiary,Shared Diary,交換日記,1,chinese english,R,2,1,yes,,yes,\npuppets,Glove Puppets,布袋戲,1,chinese society art,VAK,1,x,,yes,,\ndebate,Debate,辯論會,1,chinese english society,A,4,1,,,,\nlegends,Heroes and Legends,英雄傳說,1,chinese society sport,A,2,2,,,,\nnewspaper,Class Newspaper,班級小報,1,chinese society sport science,VR,2,1,,,,\ncharades,Charades,比手畫腳,1,chinese english sport,VK,2,1,,,,\ncomics,Drawing Comics,畫漫畫,1,chinese art society,V,3,2,,,,\nsing_along,Sing-along,歡樂合唱,1,english art chinese,A,2,1,yes,,,\npen_pal,Pen Pal,海外筆友,1,english society,R,3,2,,yes,,\nfilm_night,Film Night,電影之夜,1,english society art,VA,2,x,,,,\ndrama,School Play,話劇公演,1,english chinese art,VAK,3,x,,,,\nflash_cards,Flash Cards,閃示卡,1,english maths chinese,VR,1,2,,,,\nbaking,Baking Day,烘焙日,1,english science maths,RK,1,1,yes,,,\nsimon_says,Simon Says,老師說,1,english sport,AK,2,2,,,,\nimmersion,Immersion Camp,全英語營隊,1,english,AK,6,x,,,,\nexperiment,Kitchen Experiment,廚房實驗,1,science maths,VK,3,x,,,,\nnight_sky,The Night Sky,夜觀星空,1,science maths chinese,V,3,1,,yes,,\nclass_pet,Class Pet,班級寵物,1,science society,K,2,2,yes,,,\nbird_song,Birdsong,聽鳥鳴,1,science art,A,3,3,,,,\nscience_fair,Science Fair,科學展覽,1,science,VRK,5,x,,,,\ndocumentary,Documentary,紀錄片,1,science society sport,VA,2,1,,,,\nwater_rocket,Water Rockets,水火箭,1,science sport maths,K,2,1,yes,,,\nfield_guide,Field Guide,自然圖鑑,1,science art english,VR,3,x,,,,\nfield_trip,Field Trip,校外教學,1,society science art sport,VK,1,1,,yes,,\nelders,Talking with Elders,耆老訪談,1,society chinese,AR,2,1,yes,,,\nold_maps,Old Maps,古地圖,1,society maths,V,4,2,,,,\nmock_trial,Mock Trial,模擬法庭,1,society chinese,ARK,4,x,,,,\norienteering,Orienteering,定向越野,1,society sport maths science,RK,2,1,,,,\nmuseum,Museum Visit,逛博物館,1,art society science,VR,2,2,,,,\nclay,Clay,捏陶土,1,art science,K,2,2,yes,,,\nmural,Mural,彩繪牆壁,1,art,VK,6,1,,,,\nstreet_dance,Street Dance,街舞,1,art sport,AK,3,1,,yes,,\nmasters,Lives of the Greats,名人傳記,1,art sport science maths,R,2,1,yes,,,\nrelay,Relay Race,大隊接力,1,sport,K,6,3,,,,\nslow_motion,Slow Motion,慢動作重播,1,sport science art,V,3,2,,,,\ntai_chi,Tai Chi,太極拳,1,sport chinese,VA,2,1,yes,,,\nplaybook,The Playbook,戰術手冊,1,sport maths english,AR,3,x,,,,\n","pack.toml":"format = 1\n\nsemesters = 2\n# A semester that nobody finishes ends after this many turns for each player.\nturns_per_player = 30\naction_points = 2\nhand_size = 4\nlessons_per_student = 5\n# The students dealt for 2, 3, 4 and 5 players.\nclass_sizes = [4, 4, 5, 5]\n\n# The rapport die.\ndie_sides = 6\ndie_fails_up_to = 2\n\n# Power for a lesson whose styles include all of the student''s.\nfull_match_bonus = 2\n\n# In action points. A special''s cost is in specials.csv.\n[costs]\nteach = 1\nassistant = 1\nenvironment = 2\nskill = 2\nlook = 2\ndraw = 1\nswap = 1\n","skills.csv":"id,name,chinese_name,copies,die_bonus,look_discount,styles,style_free,cures,inspires,power,imprint_power,halfway\nrapport,Rapport,親和,2,1,,,,,,,,\nperceptive,Perceptive,敏銳,2,,1,,,,,,,\nimagery,Imagery,圖象,1,,,V,,,,,,\nhands_on,Hands-on,操作,1,,,K,,,,,,\nheart_to_heart,Heart to Heart,以心傳心,1,,,,yes,,,,,\nexpertise,Expertise,專業,2,,,,,,,,4,\npatience,Patience,耐心,1,,,,,yes,,,,\npassion,Passion,熱情,1,,,,,,yes,,,\nclarity,Clarity,條理,1,,,,,,,1,,\n","specials.csv":"id,name,chinese_name,copies,effect,cost\nhome_visit,Home Visit,家庭訪問,3,peek,0\nopen_day,Open Day,校園開放日,1,reveal,0\nlost_and_found,Lost and Found,失物招領,2,recover,1\nexchange,Student Exchange,交換學生,2,replace,2\n","students.csv":"id,name,chinese_name,low,high,styles,interests,numb\ndoodler,The Doodler,塗鴉高手,4,9,VK,art science,maths english society science\nbookworm,The Bookworm,小書蟲,5,10,R,chinese society,sport maths art society\ntinkerer,The Tinkerer,拆解大王,6,12,VK,science maths,chinese english society maths\nchatterbox,The Chatterbox,話匣子,4,10,AK,english society,maths science chinese english\nstargazer,The Stargazer,觀星迷,7,12,VR,science,sport english art\nsprinter,The Sprinter,飛毛腿,3,7,K,sport,chinese maths english society\ndaydreamer,The Daydreamer,白日夢想家,6,11,VA,art chinese,maths sport science chinese\ndrummer,The Drummer,小鼓手,5,10,AK,art sport,english science society art\nclass_clown,The Class Clown,開心果,6,10,VAK,english art,chinese maths society english\ncollector,The Collector,小收藏家,6,11,VR,society science,art sport english society\nnight_owl,The Night Owl,夜貓子,7,12,AR,english,sport society chinese\ngardener,The Gardener,綠手指,5,9,RK,science art,maths english sport science\npuzzler,The Puzzler,解謎達人,1,9,VR,maths,art sport society chinese\nwallflower,The Wallflower,害羞草,5,10,AR,chinese art,english sport science art\ncaptain,The Captain,孩子王,7,12,AK,society,chinese art maths\ngamer,The Gamer,電玩高手,6,11,VK,maths english,chinese english sport science\nstoryteller,The Storyteller,故事大王,7,12,A,chinese,science maths art\nexplorer,The Explorer,小探險家,7,12,VK,society sport,chinese english art society\nworrier,The Worrier,緊張大師,3,8,RK,maths society,maths society sport science\ndancer,The Dancer,小舞者,6,11,VA,sport art,science society chinese sport\nquestion_box,The Question Box,好奇寶寶,5,9,VARK,science english,chinese society art sport\nlittle_chef,The Little Chef,小廚神,3,7,RK,english,maths chinese art sport\nfilm_buff,The Film Buff,小影迷,6,12,V,society chinese,science maths english chinese\nenigma,The Enigma,謎樣少年,1,5,,maths sport chinese,english science\n"}',1.79878065498897218702e+09,NULL);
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
INSERT INTO "tables" VALUES('x5usx25dncjwx5','mentor','{}','81c5e50e8c7686bd44f2bb88b84c46ce9afb5134a8e486730a1581594c395b4e','349925e4fe1548f0f9affe88f30ecc0a1d20688617b78a90f9f7be9acb958bc8',4,4,4,0,'{"roster":["player","player"],"result":null,"phase":"actions","semester":1,"turns":[2],"capped":0,"teacher":1,"mover":1,"points":2,"focus":0,"scores":[0,0],"resigned":[],"desks":[{"number":1,"student":"puzzler","face_up":false,"seen_by":[],"subject":"maths","lessons":[{"lesson":"box_scores","seat":0,"assistant":null,"abilities":[]}],"verdicts":[]},{"number":2,"student":"question_box","face_up":false,"seen_by":[],"subject":null,"lessons":[],"verdicts":[]},{"number":3,"student":"dancer","face_up":false,"seen_by":[],"subject":null,"lessons":[],"verdicts":[]},{"number":4,"student":"enigma","face_up":false,"seen_by":[],"subject":null,"lessons":[],"verdicts":[]}],"newcomers":["sprinter","stargazer","doodler","collector","bookworm","worrier","night_owl","film_buff","class_clown","tinkerer","drummer","daydreamer","gardener","little_chef","captain","chatterbox","explorer","storyteller","wallflower","gamer"],"leavers":[],"deck":["mind_map","exchange","home_visit","parrot","project","home_visit","newspaper","documentary","tutoring","rhythm","masters","market","mock_trial","legends","peer_teaching","origami","calligraphy","slow_motion","clarity","board_game","passion","own_story","heart_to_heart","pen_pal","imagery","magic","experiment","lost_and_found","relay","orienteering","old_maps","patience","bird_song","classics","hands_on","field_guide","worksheet","home_visit","comics","diary","expertise","field_trip","equal_dignity","puppets","immersion","playbook","science_fair","lost_and_found","exchange","blocks","firefly","school_dog","night_sky","blackboard","detective","perceptive","proof","guest","sing_along","small_wins","baking","clay","rapport","tutoring","mural","class_pet","street_dance","drama","coding","long_walk","riddles","elders","community","owl","lab_rat","open_day","perceptive","tutoring","rapport","water_rocket","charades"],"discards":["tai_chi"],"hands":[["expertise","debate","flash_cards"],["museum","simon_says","film_night","poetry","picture_book"]],"assistants":[],"environments":[],"skills":[],"reports":[],"memories":[{"seat":0,"clues":[]},{"seat":1,"clues":[]}]}',1,'[{"controller":"human","name":null,"claimed":false,"arrived":true,"tokens":["0d723a5e4f1199f4fd15919f41af79885fe1b9be314f2328127de443afc5e8dd"],"former":[],"quiet":false,"stand_in":null,"left_at":null},{"controller":"human","name":null,"claimed":false,"arrived":false,"tokens":["eb1093499bfcc900f707c998803b4bd9e7939683200cf405837559774d084e92"],"former":[],"quiet":false,"stand_in":null,"left_at":null}]',0,'[]','6d61d97a1cfdb0b1d891aaf229e3142bd4950bbe842e4bf0efbceceb25a7d5a4',115,NULL,0,NULL,NULL,NULL,1.79878065658147144319e+09,1,'[4,4]','{"seconds":null,"paused_at":null,"missed":[],"deserted":false}');
CREATE INDEX ix_tables_due_at ON tables (due_at);
CREATE INDEX ix_tables_changed_at ON tables (changed_at);
CREATE INDEX ix_discord_prompts_channel ON discord_prompts (channel);
CREATE INDEX ix_lab_runs_status ON lab_runs (status);
CREATE UNIQUE INDEX one_note_per_remark ON notes (table_id, sent_as);
CREATE INDEX ix_tables_pack ON tables (pack);
CREATE INDEX ix_pack_pictures_picture ON pack_pictures (picture);
CREATE INDEX ix_keyring_keys_keyring ON keyring_keys (keyring);
COMMIT;
