BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0005');
CREATE TABLE arena_pictures (
	digest VARCHAR(64) NOT NULL, 
	west INTEGER NOT NULL, 
	north INTEGER NOT NULL, 
	width INTEGER NOT NULL, 
	depth INTEGER NOT NULL, 
	png BLOB NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "arena_pictures" VALUES('84316d834efbb5e15415bc6bb2dbad42c1fe128e0d320c7d03aae4b1723acd47',-24,-24,49,49,X'89504E470D0A1A0A0000000D4948445200000031000000310802000000FCFED64B000000DB49444154789CEDD8B10A825014C6F1638458601082BE56EFE16AD0D2A0B32FD303353548828BCA1DC4A1E18290357C780445BEFF7426F9A1E7DE41E7FEB8C8CADA2D0DF8134D583461D1844513164D583461D1844513164D581B35655E61EACE0ED7FE65E7254D9957C44FFF787245242983D444795829597BA5A969FB83EFDA7990D96172DAF7949A68245082446FFA150CEB35B919F6692468DA5EF94CAD2929833CAC86E39679C5ED7D567E3E47FFBFC06AACC3D49D7E9FB4E74EBE574A0F92CDDEE3B34713164D583461D1844513164D583461D184B546D3072EA13C3FB187B9F80000000049454E44AE426082');
CREATE TABLE disqualifications (
	round_id INTEGER NOT NULL, 
	player_uuid VARCHAR(36) NOT NULL, 
	at DATETIME NOT NULL, 
	PRIMARY KEY (round_id, player_uuid), 
	FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE, 
	FOREIGN KEY(player_uuid) REFERENCES players (uuid) ON DELETE CASCADE
);
INSERT INTO "disqualifications" VALUES(1,'ddecfa28-b268-3add-8d83-52aad08cc921','2026-12-31 10:57:03.857936');
CREATE TABLE player_permissions (
	player_uuid VARCHAR(36) NOT NULL, 
	permission VARCHAR(255) NOT NULL, 
	granted_at DATETIME NOT NULL, 
	round_id INTEGER, 
	PRIMARY KEY (player_uuid, permission), 
	FOREIGN KEY(player_uuid) REFERENCES players (uuid) ON DELETE CASCADE, 
	FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE SET NULL
);
INSERT INTO "player_permissions" VALUES('b76d4ad3-8d01-3150-b333-68cfb4257774','hungergames.participant','2026-12-31 10:57:03.530945',1);
INSERT INTO "player_permissions" VALUES('184cd8f8-6cf6-30d5-85e2-81479cc7815b','hungergames.participant','2026-12-31 10:57:03.530945',1);
INSERT INTO "player_permissions" VALUES('f44cd58d-7902-30e7-8bde-679d783ee631','hungergames.participant','2026-12-31 10:57:03.530945',1);
INSERT INTO "player_permissions" VALUES('b76d4ad3-8d01-3150-b333-68cfb4257774','hungergames.winner','2026-12-31 10:57:03.964235',1);
INSERT INTO "player_permissions" VALUES('184cd8f8-6cf6-30d5-85e2-81479cc7815b','hungergames.winner','2026-12-31 10:57:04.605516',3);
INSERT INTO "player_permissions" VALUES('184cd8f8-6cf6-30d5-85e2-81479cc7815b','hungergames.champion','2026-12-31 10:57:04.786329',3);
INSERT INTO "player_permissions" VALUES('b76d4ad3-8d01-3150-b333-68cfb4257774','spleef.winner','2026-05-01 12:00:30.000000',5);
CREATE TABLE players (
	uuid VARCHAR(36) NOT NULL, 
	name VARCHAR(64) COLLATE "NOCASE" NOT NULL, 
	is_bot BOOLEAN DEFAULT 0 NOT NULL, 
	first_seen DATETIME NOT NULL, 
	last_seen DATETIME NOT NULL, 
	PRIMARY KEY (uuid)
);
INSERT INTO "players" VALUES('b76d4ad3-8d01-3150-b333-68cfb4257774','A',0,'2026-12-31 10:57:00.759261','2026-12-31 10:57:00.759261');
INSERT INTO "players" VALUES('f44cd58d-7902-30e7-8bde-679d783ee631','B',0,'2026-12-31 10:57:00.762384','2026-12-31 10:57:00.762384');
INSERT INTO "players" VALUES('184cd8f8-6cf6-30d5-85e2-81479cc7815b','C',0,'2026-12-31 10:57:00.763239','2026-12-31 10:57:00.763239');
INSERT INTO "players" VALUES('ddecfa28-b268-3add-8d83-52aad08cc921','D',0,'2026-12-31 10:57:00.776606','2026-12-31 10:57:00.776606');
INSERT INTO "players" VALUES('f6730b28-736f-34a8-93cb-c09052c1dd8b','Zoë',0,'2026-05-01 12:00:00.000000','2026-05-01 12:00:00.000000');
CREATE TABLE prize_commands (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	round_id INTEGER NOT NULL, 
	player_uuid VARCHAR(36) NOT NULL, 
	kind VARCHAR(32) NOT NULL, 
	number INTEGER NOT NULL, 
	command TEXT NOT NULL, 
	state VARCHAR(32) NOT NULL, 
	attempts INTEGER DEFAULT 0 NOT NULL, 
	claimed_at DATETIME, 
	delivered_at DATETIME, 
	reply TEXT, claimed_by VARCHAR(64), due_at DATETIME, 
	UNIQUE (round_id, player_uuid, kind, number), 
	FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE, 
	FOREIGN KEY(player_uuid) REFERENCES players (uuid) ON DELETE CASCADE
);
INSERT INTO "prize_commands" VALUES(1,1,'b76d4ad3-8d01-3150-b333-68cfb4257774','winner',0,'pay A','pending',0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "prize_commands" VALUES(2,3,'184cd8f8-6cf6-30d5-85e2-81479cc7815b','winner',0,'pay C','pending',0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "prize_commands" VALUES(3,3,'184cd8f8-6cf6-30d5-85e2-81479cc7815b','champion',0,'crown C','pending',0,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE prize_permissions (
	round_id INTEGER NOT NULL, 
	player_uuid VARCHAR(36) NOT NULL, 
	kind VARCHAR(32) NOT NULL, 
	permission VARCHAR(255) NOT NULL, 
	PRIMARY KEY (round_id, player_uuid, kind, permission), 
	FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE, 
	FOREIGN KEY(player_uuid) REFERENCES players (uuid) ON DELETE CASCADE
);
INSERT INTO "prize_permissions" VALUES(1,'b76d4ad3-8d01-3150-b333-68cfb4257774','participation','hungergames.participant');
INSERT INTO "prize_permissions" VALUES(1,'184cd8f8-6cf6-30d5-85e2-81479cc7815b','participation','hungergames.participant');
INSERT INTO "prize_permissions" VALUES(1,'f44cd58d-7902-30e7-8bde-679d783ee631','participation','hungergames.participant');
INSERT INTO "prize_permissions" VALUES(1,'b76d4ad3-8d01-3150-b333-68cfb4257774','winner','hungergames.winner');
INSERT INTO "prize_permissions" VALUES(3,'184cd8f8-6cf6-30d5-85e2-81479cc7815b','participation','hungergames.participant');
INSERT INTO "prize_permissions" VALUES(3,'b76d4ad3-8d01-3150-b333-68cfb4257774','participation','hungergames.participant');
INSERT INTO "prize_permissions" VALUES(3,'184cd8f8-6cf6-30d5-85e2-81479cc7815b','winner','hungergames.winner');
INSERT INTO "prize_permissions" VALUES(3,'184cd8f8-6cf6-30d5-85e2-81479cc7815b','champion','hungergames.champion');
INSERT INTO "prize_permissions" VALUES(5,'b76d4ad3-8d01-3150-b333-68cfb4257774','winner','spleef.winner');
CREATE TABLE round_events (
	round_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	seconds DOUBLE NOT NULL, 
	player_uuid VARCHAR(36) NOT NULL, 
	cause VARCHAR(255), 
	killer_uuid VARCHAR(36), 
	alive INTEGER NOT NULL, 
	PRIMARY KEY (round_id, number), 
	FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "round_events" VALUES(1,0,1.5,'f44cd58d-7902-30e7-8bde-679d783ee631','generic','b76d4ad3-8d01-3150-b333-68cfb4257774',3);
INSERT INTO "round_events" VALUES(1,1,2.0,'f44cd58d-7902-30e7-8bde-679d783ee631',NULL,NULL,4);
INSERT INTO "round_events" VALUES(1,2,2.55,'ddecfa28-b268-3add-8d83-52aad08cc921','disqualified',NULL,3);
INSERT INTO "round_events" VALUES(1,3,3.1,'f44cd58d-7902-30e7-8bde-679d783ee631','generic','184cd8f8-6cf6-30d5-85e2-81479cc7815b',2);
INSERT INTO "round_events" VALUES(1,4,3.6,'184cd8f8-6cf6-30d5-85e2-81479cc7815b','generic','b76d4ad3-8d01-3150-b333-68cfb4257774',1);
INSERT INTO "round_events" VALUES(3,0,0.05,'b76d4ad3-8d01-3150-b333-68cfb4257774','generic','184cd8f8-6cf6-30d5-85e2-81479cc7815b',1);
CREATE TABLE round_player_stats (
	round_id INTEGER NOT NULL, 
	player_uuid VARCHAR(36) NOT NULL, 
	stat VARCHAR(32) NOT NULL, 
	value DOUBLE NOT NULL, 
	PRIMARY KEY (round_id, player_uuid, stat), 
	FOREIGN KEY(round_id, player_uuid) REFERENCES round_players (round_id, player_uuid) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "round_player_stats" VALUES(5,'b76d4ad3-8d01-3150-b333-68cfb4257774','blocks',7.0);
CREATE TABLE round_players (
	round_id INTEGER NOT NULL, 
	player_uuid VARCHAR(36) NOT NULL, 
	team VARCHAR(255), 
	kills INTEGER DEFAULT 0 NOT NULL, 
	deaths INTEGER DEFAULT 0 NOT NULL, 
	won BOOLEAN DEFAULT 0 NOT NULL, 
	placement INTEGER, 
	seconds_alive DOUBLE DEFAULT 0 NOT NULL, 
	death_x DOUBLE, 
	death_y DOUBLE, 
	death_z DOUBLE, 
	death_cause VARCHAR(255), 
	killer_uuid VARCHAR(36), 
	died_at DATETIME, 
	PRIMARY KEY (round_id, player_uuid), 
	FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE, 
	FOREIGN KEY(player_uuid) REFERENCES players (uuid) ON DELETE CASCADE
);
INSERT INTO "round_players" VALUES(1,'ddecfa28-b268-3add-8d83-52aad08cc921',NULL,0,0,0,NULL,2.55,NULL,NULL,NULL,'disqualified',NULL,'2026-12-31 10:57:03.857936');
INSERT INTO "round_players" VALUES(1,'b76d4ad3-8d01-3150-b333-68cfb4257774',NULL,2,0,1,1,3.65,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "round_players" VALUES(1,'184cd8f8-6cf6-30d5-85e2-81479cc7815b',NULL,1,1,0,2,3.6,-15.5,64.0,0.500000000000002,'generic','b76d4ad3-8d01-3150-b333-68cfb4257774','2026-12-31 10:57:03.960803');
INSERT INTO "round_players" VALUES(1,'f44cd58d-7902-30e7-8bde-679d783ee631',NULL,0,2,0,3,2.6,4.99999999999997057908e-01,64.0,-15.5,'generic','184cd8f8-6cf6-30d5-85e2-81479cc7815b','2026-12-31 10:57:03.912705');
INSERT INTO "round_players" VALUES(2,'f44cd58d-7902-30e7-8bde-679d783ee631',NULL,0,0,0,NULL,0.05,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "round_players" VALUES(2,'b76d4ad3-8d01-3150-b333-68cfb4257774',NULL,0,0,0,NULL,0.05,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "round_players" VALUES(2,'184cd8f8-6cf6-30d5-85e2-81479cc7815b',NULL,0,0,0,NULL,0.05,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "round_players" VALUES(2,'ddecfa28-b268-3add-8d83-52aad08cc921',NULL,0,0,0,NULL,0.05,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "round_players" VALUES(3,'184cd8f8-6cf6-30d5-85e2-81479cc7815b',NULL,1,0,1,1,0.1,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "round_players" VALUES(3,'b76d4ad3-8d01-3150-b333-68cfb4257774',NULL,0,1,0,2,0.05,-15.5,64.0,0.500000000000002,'generic','184cd8f8-6cf6-30d5-85e2-81479cc7815b','2026-12-31 10:57:04.604973');
INSERT INTO "round_players" VALUES(4,'ddecfa28-b268-3add-8d83-52aad08cc921','Builders',0,0,0,NULL,0.55,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "round_players" VALUES(4,'184cd8f8-6cf6-30d5-85e2-81479cc7815b','Zombies',0,0,0,NULL,0.55,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "round_players" VALUES(4,'b76d4ad3-8d01-3150-b333-68cfb4257774','Zombies',0,0,0,NULL,0.55,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "round_players" VALUES(4,'f44cd58d-7902-30e7-8bde-679d783ee631','Builders',0,0,0,NULL,0.55,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "round_players" VALUES(5,'b76d4ad3-8d01-3150-b333-68cfb4257774',NULL,1,0,1,1,30.0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "round_players" VALUES(5,'f44cd58d-7902-30e7-8bde-679d783ee631',NULL,0,1,0,2,30.0,-31.25,64.0,17.75,'player_attack','b76d4ad3-8d01-3150-b333-68cfb4257774','2026-05-01 12:00:30.000000');
INSERT INTO "round_players" VALUES(6,'b76d4ad3-8d01-3150-b333-68cfb4257774',NULL,0,0,1,1,30.0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "round_players" VALUES(6,'f44cd58d-7902-30e7-8bde-679d783ee631',NULL,0,1,0,2,30.0,-31.25,64.0,17.75,'player_attack',NULL,'2026-05-01 12:00:30.000000');
CREATE TABLE round_stats (
	round_id INTEGER NOT NULL, 
	stat VARCHAR(32) NOT NULL, 
	value DOUBLE NOT NULL, 
	PRIMARY KEY (round_id, stat), 
	FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "round_stats" VALUES(5,'depth',2.5);
CREATE TABLE rounds (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	uid VARCHAR(36) NOT NULL, 
	voided BOOLEAN DEFAULT 0 NOT NULL, 
	mode VARCHAR(32) NOT NULL, 
	map VARCHAR(255) NOT NULL, 
	server VARCHAR(255) NOT NULL, 
	started_at DATETIME NOT NULL, 
	ended_at DATETIME, 
	outcome VARCHAR(32), 
	winner_uuid VARCHAR(36), 
	days INTEGER, 
	practice BOOLEAN DEFAULT 0 NOT NULL, 
	center_x DOUBLE, 
	center_z DOUBLE, 
	first_border DOUBLE, 
	last_border DOUBLE, 
	picture VARCHAR(64), 
	heartbeat_at DATETIME, seconds DOUBLE, 
	UNIQUE (uid)
);
INSERT INTO "rounds" VALUES(1,'806f4ee3-6ebe-4cf7-b907-df4b27b4c6dc',0,'hunger_games','flat','main','2026-12-31 10:57:03.530907','2026-12-31 10:57:03.964245','win','b76d4ad3-8d01-3150-b333-68cfb4257774',NULL,0,0.5,0.5,48.0,48.0,'84316d834efbb5e15415bc6bb2dbad42c1fe128e0d320c7d03aae4b1723acd47',NULL,3.65);
INSERT INTO "rounds" VALUES(2,'0ef9b91e-7e45-42c4-a3dd-e810744e2c7c',1,'hunger_games','flat','main','2026-12-31 10:57:04.172113','2026-12-31 10:57:04.174900','cancelled',NULL,NULL,0,0.5,0.5,48.0,48.0,'84316d834efbb5e15415bc6bb2dbad42c1fe128e0d320c7d03aae4b1723acd47',NULL,0.05);
INSERT INTO "rounds" VALUES(3,'65d36335-fdd6-45f4-bf8d-1de9ef49dc33',0,'hunger_games','flat','main','2026-12-31 10:57:04.581571','2026-12-31 10:57:04.605522','win','184cd8f8-6cf6-30d5-85e2-81479cc7815b',NULL,0,0.5,0.5,48.0,48.0,'84316d834efbb5e15415bc6bb2dbad42c1fe128e0d320c7d03aae4b1723acd47',NULL,0.1);
INSERT INTO "rounds" VALUES(4,'6f99620e-f20a-4340-b5bf-1e9b78e3105a',0,'zombie_event','flat','main','2026-12-31 10:57:05.027808','2026-12-31 10:57:05.073115','ended',NULL,NULL,0,0.5,0.5,48.0,48.0,'84316d834efbb5e15415bc6bb2dbad42c1fe128e0d320c7d03aae4b1723acd47',NULL,0.55);
INSERT INTO "rounds" VALUES(5,'22230ac4-87fc-4378-b1d4-52593dd78cd2',0,'spleef','flat','main','2026-05-01 12:00:00.000000','2026-05-01 12:00:30.000000','win','b76d4ad3-8d01-3150-b333-68cfb4257774',NULL,0,0.5,0.5,100.0,40.0,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(6,'944c1007-23bd-474d-9a84-3c12fda27811',1,'hunger_games','flat','main','2026-05-01 12:00:00.000000','2026-05-01 12:00:30.000000','win','b76d4ad3-8d01-3150-b333-68cfb4257774',NULL,0,0.5,0.5,100.0,40.0,NULL,NULL,NULL);
CREATE TABLE seasons (
	name VARCHAR(32) COLLATE "NOCASE" NOT NULL, 
	started_at DATETIME NOT NULL, 
	ended_at DATETIME, 
	PRIMARY KEY (name)
);
INSERT INTO "seasons" VALUES('Winter','2026-12-31 10:57:01.117365','2026-12-31 10:57:04.938240');
CREATE TABLE tournament_corrections (
	id INTEGER NOT NULL, 
	tournament VARCHAR(32) COLLATE "NOCASE" NOT NULL, 
	player_uuid VARCHAR(36) NOT NULL, 
	points DOUBLE NOT NULL, 
	reason TEXT NOT NULL, 
	made_by VARCHAR(255) NOT NULL, 
	at DATETIME NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(tournament) REFERENCES tournaments (name) ON DELETE CASCADE, 
	FOREIGN KEY(player_uuid) REFERENCES players (uuid) ON DELETE CASCADE
);
INSERT INTO "tournament_corrections" VALUES(1,'Spring','184cd8f8-6cf6-30d5-85e2-81479cc7815b',2.5,'lost to a bug','A','2026-12-31 10:57:04.326469');
CREATE TABLE tournament_rounds (
	round_id INTEGER NOT NULL, 
	tournament VARCHAR(32) COLLATE "NOCASE" NOT NULL, 
	number INTEGER NOT NULL, 
	PRIMARY KEY (round_id), 
	FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE, 
	FOREIGN KEY(tournament) REFERENCES tournaments (name) ON DELETE CASCADE
);
INSERT INTO "tournament_rounds" VALUES(1,'Spring',1);
INSERT INTO "tournament_rounds" VALUES(2,'Spring',2);
INSERT INTO "tournament_rounds" VALUES(3,'Spring',2);
CREATE TABLE tournaments (
	name VARCHAR(32) COLLATE "NOCASE" NOT NULL, 
	server VARCHAR(255) NOT NULL, 
	started_at DATETIME NOT NULL, 
	ended_at DATETIME, 
	scoring TEXT NOT NULL, 
	finalists TEXT, 
	prize TEXT, 
	PRIMARY KEY (name)
);
INSERT INTO "tournaments" VALUES('Spring','main','2026-12-31 10:57:03.306787','2026-12-31 10:57:04.786329','{"places":[10.0,6.0,5.0],"kill":2.0,"multipliers":[1.0,1.5],"by_team":false}','["184cd8f8-6cf6-30d5-85e2-81479cc7815b","b76d4ad3-8d01-3150-b333-68cfb4257774"]','[["hungergames.champion"],["crown {name}"]]');
CREATE INDEX players_by_name ON players (name, last_seen);
CREATE INDEX rounds_by_outcome ON rounds (outcome);
CREATE INDEX round_players_by_player ON round_players (player_uuid, round_id, won, kills, deaths, seconds_alive);
CREATE INDEX player_permissions_by_round ON player_permissions (round_id);
CREATE INDEX prize_permissions_by_player ON prize_permissions (player_uuid);
CREATE INDEX prize_commands_by_state ON prize_commands (state, attempts);
CREATE VIEW leaderboard AS 
SELECT p.name, t.rounds, t.wins, t.kills, t.deaths, t.seconds_alive
FROM (
    SELECT player_uuid, COUNT(*) AS rounds, SUM(won) AS wins, SUM(kills) AS kills,
        SUM(deaths) AS deaths, SUM(seconds_alive) AS seconds_alive
    FROM counted_results GROUP BY player_uuid
) t JOIN players p ON p.uuid = t.player_uuid
WHERE NOT p.is_bot;
CREATE INDEX rounds_by_mode ON rounds (mode, id);
CREATE INDEX round_player_stats_by_stat ON round_player_stats (stat, player_uuid, value);
CREATE VIEW counted_results AS 
SELECT round_id, player_uuid, won, kills, deaths, seconds_alive FROM round_players
WHERE round_id NOT IN (
    SELECT id FROM rounds
    WHERE mode <> 'hunger_games' OR outcome IS NULL OR outcome = 'interrupted' OR voided OR practice
) AND NOT EXISTS (
    SELECT 1 FROM disqualifications d
    WHERE d.round_id = round_players.round_id AND d.player_uuid = round_players.player_uuid
);
CREATE INDEX rounds_by_map ON rounds (map, id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('rounds',6);
INSERT INTO "sqlite_sequence" VALUES('prize_commands',3);
COMMIT;
