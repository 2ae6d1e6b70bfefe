/*M!999999\- enable the sandbox mode */ 

/*!40101 SET @OLD_CHARACTER_SET_CLIENT=@@CHARACTER_SET_CLIENT */;
/*!40101 SET @OLD_CHARACTER_SET_RESULTS=@@CHARACTER_SET_RESULTS */;
/*!40101 SET @OLD_COLLATION_CONNECTION=@@COLLATION_CONNECTION */;
/*!40101 SET NAMES utf8mb4 */;
/*!40103 SET @OLD_TIME_ZONE=@@TIME_ZONE */;
/*!40103 SET TIME_ZONE='+00:00' */;
/*!40014 SET @OLD_UNIQUE_CHECKS=@@UNIQUE_CHECKS, UNIQUE_CHECKS=0 */;
/*!40014 SET @OLD_FOREIGN_KEY_CHECKS=@@FOREIGN_KEY_CHECKS, FOREIGN_KEY_CHECKS=0 */;
/*!40101 SET @OLD_SQL_MODE=@@SQL_MODE, SQL_MODE='NO_AUTO_VALUE_ON_ZERO' */;
/*!40111 SET @OLD_SQL_NOTES=@@SQL_NOTES, SQL_NOTES=0 */;
DROP TABLE IF EXISTS `alembic_version`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `alembic_version` (
  `version_num` varchar(32) NOT NULL,
  PRIMARY KEY (`version_num`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `alembic_version` WRITE;
/*!40000 ALTER TABLE `alembic_version` DISABLE KEYS */;
INSERT INTO `alembic_version` VALUES
('0005');
/*!40000 ALTER TABLE `alembic_version` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `arena_pictures`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `arena_pictures` (
  `digest` varchar(64) NOT NULL,
  `west` int(11) NOT NULL,
  `north` int(11) NOT NULL,
  `width` int(11) NOT NULL,
  `depth` int(11) NOT NULL,
  `png` longblob NOT NULL,
  PRIMARY KEY (`digest`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `arena_pictures` WRITE;
/*!40000 ALTER TABLE `arena_pictures` DISABLE KEYS */;
INSERT INTO `arena_pictures` VALUES
('84316d834efbb5e15415bc6bb2dbad42c1fe128e0d320c7d03aae4b1723acd47',-24,-24,49,49,0x89504E470D0A1A0A0000000D4948445200000031000000310802000000FCFED64B000000DB49444154789CEDD8B10A825014C6F1638458601082BE56EFE16AD0D2A0B32FD303353548828BCA1DC4A1E18290357C780445BEFF7426F9A1E7DE41E7FEB8C8CADA2D0DF8134D583461D1844513164D583461D1844513164D581B35655E61EACE0ED7FE65E7254D9957C44FFF787245242983D444795829597BA5A969FB83EFDA7990D96172DAF7949A68245082446FFA150CEB35B919F6692468DA5EF94CAD2929833CAC86E39679C5ED7D567E3E47FFBFC06AACC3D49D7E9FB4E74EBE574A0F92CDDEE3B34713164D583461D1844513164D583461D184B546D3072EA13C3FB187B9F80000000049454E44AE426082);
/*!40000 ALTER TABLE `arena_pictures` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `counted_results`;
/*!50001 DROP VIEW IF EXISTS `counted_results`*/;
SET @saved_cs_client     = @@character_set_client;
SET character_set_client = utf8mb4;
/*!50001 CREATE VIEW `counted_results` AS SELECT
 NULL AS `round_id`,
 NULL AS `player_uuid`,
 NULL AS `won`,
 NULL AS `kills`,
 NULL AS `deaths`,
 NULL AS `seconds_alive` */;
SET character_set_client = @saved_cs_client;
DROP TABLE IF EXISTS `disqualifications`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `disqualifications` (
  `round_id` int(11) NOT NULL,
  `player_uuid` varchar(36) NOT NULL,
  `at` datetime(6) NOT NULL,
  PRIMARY KEY (`round_id`,`player_uuid`),
  KEY `player_uuid` (`player_uuid`),
  CONSTRAINT `disqualifications_ibfk_1` FOREIGN KEY (`round_id`) REFERENCES `rounds` (`id`) ON DELETE CASCADE,
  CONSTRAINT `disqualifications_ibfk_2` FOREIGN KEY (`player_uuid`) REFERENCES `players` (`uuid`) ON DELETE CASCADE
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `disqualifications` WRITE;
/*!40000 ALTER TABLE `disqualifications` DISABLE KEYS */;
INSERT INTO `disqualifications` VALUES
(1,'ddecfa28-b268-3add-8d83-52aad08cc921','2026-12-31 10:57:03.857936');
/*!40000 ALTER TABLE `disqualifications` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `leaderboard`;
/*!50001 DROP VIEW IF EXISTS `leaderboard`*/;
SET @saved_cs_client     = @@character_set_client;
SET character_set_client = utf8mb4;
/*!50001 CREATE VIEW `leaderboard` AS SELECT
 NULL AS `name`,
 NULL AS `rounds`,
 NULL AS `wins`,
 NULL AS `kills`,
 NULL AS `deaths`,
 NULL AS `seconds_alive` */;
SET character_set_client = @saved_cs_client;
DROP TABLE IF EXISTS `player_permissions`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `player_permissions` (
  `player_uuid` varchar(36) NOT NULL,
  `permission` varchar(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin NOT NULL,
  `granted_at` datetime(6) NOT NULL,
  `round_id` int(11) DEFAULT NULL,
  PRIMARY KEY (`player_uuid`,`permission`),
  KEY `player_permissions_by_round` (`round_id`),
  CONSTRAINT `player_permissions_ibfk_1` FOREIGN KEY (`player_uuid`) REFERENCES `players` (`uuid`) ON DELETE CASCADE,
  CONSTRAINT `player_permissions_ibfk_2` FOREIGN KEY (`round_id`) REFERENCES `rounds` (`id`) ON DELETE SET NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `player_permissions` WRITE;
/*!40000 ALTER TABLE `player_permissions` DISABLE KEYS */;
INSERT INTO `player_permissions` VALUES
('184cd8f8-6cf6-30d5-85e2-81479cc7815b','hungergames.champion','2026-12-31 10:57:04.786329',3),
('184cd8f8-6cf6-30d5-85e2-81479cc7815b','hungergames.participant','2026-12-31 10:57:03.530945',1),
('184cd8f8-6cf6-30d5-85e2-81479cc7815b','hungergames.winner','2026-12-31 10:57:04.605516',3),
('b76d4ad3-8d01-3150-b333-68cfb4257774','hungergames.participant','2026-12-31 10:57:03.530945',1),
('b76d4ad3-8d01-3150-b333-68cfb4257774','hungergames.winner','2026-12-31 10:57:03.964235',1),
('b76d4ad3-8d01-3150-b333-68cfb4257774','spleef.winner','2026-05-01 12:00:30.000000',5),
('f44cd58d-7902-30e7-8bde-679d783ee631','hungergames.participant','2026-12-31 10:57:03.530945',1);
/*!40000 ALTER TABLE `player_permissions` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `players`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `players` (
  `uuid` varchar(36) NOT NULL,
  `name` varchar(64) NOT NULL,
  `is_bot` tinyint(1) NOT NULL DEFAULT 0,
  `first_seen` datetime(6) NOT NULL,
  `last_seen` datetime(6) NOT NULL,
  PRIMARY KEY (`uuid`),
  KEY `players_by_name` (`name`,`last_seen`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `players` WRITE;
/*!40000 ALTER TABLE `players` DISABLE KEYS */;
INSERT INTO `players` VALUES
('184cd8f8-6cf6-30d5-85e2-81479cc7815b','C',0,'2026-12-31 10:57:00.763239','2026-12-31 10:57:00.763239'),
('b76d4ad3-8d01-3150-b333-68cfb4257774','A',0,'2026-12-31 10:57:00.759261','2026-12-31 10:57:00.759261'),
('ddecfa28-b268-3add-8d83-52aad08cc921','D',0,'2026-12-31 10:57:00.776606','2026-12-31 10:57:00.776606'),
('f44cd58d-7902-30e7-8bde-679d783ee631','B',0,'2026-12-31 10:57:00.762384','2026-12-31 10:57:00.762384'),
('f6730b28-736f-34a8-93cb-c09052c1dd8b','Zoë',0,'2026-05-01 12:00:00.000000','2026-05-01 12:00:00.000000');
/*!40000 ALTER TABLE `players` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `prize_commands`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `prize_commands` (
  `id` int(11) NOT NULL AUTO_INCREMENT,
  `round_id` int(11) NOT NULL,
  `player_uuid` varchar(36) NOT NULL,
  `kind` varchar(32) NOT NULL,
  `number` int(11) NOT NULL,
  `command` text NOT NULL,
  `state` varchar(32) NOT NULL,
  `attempts` int(11) NOT NULL DEFAULT 0,
  `claimed_at` datetime(6) DEFAULT NULL,
  `delivered_at` datetime(6) DEFAULT NULL,
  `reply` text DEFAULT NULL,
  `claimed_by` varchar(64) DEFAULT NULL,
  `due_at` datetime(6) DEFAULT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `round_id` (`round_id`,`player_uuid`,`kind`,`number`),
  KEY `player_uuid` (`player_uuid`),
  KEY `prize_commands_by_state` (`state`,`attempts`),
  CONSTRAINT `prize_commands_ibfk_1` FOREIGN KEY (`round_id`) REFERENCES `rounds` (`id`) ON DELETE CASCADE,
  CONSTRAINT `prize_commands_ibfk_2` FOREIGN KEY (`player_uuid`) REFERENCES `players` (`uuid`) ON DELETE CASCADE
) ENGINE=InnoDB AUTO_INCREMENT=4 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `prize_commands` WRITE;
/*!40000 ALTER TABLE `prize_commands` DISABLE KEYS */;
INSERT INTO `prize_commands` VALUES
(1,1,'b76d4ad3-8d01-3150-b333-68cfb4257774','winner',0,'pay A','pending',0,NULL,NULL,NULL,NULL,NULL),
(2,3,'184cd8f8-6cf6-30d5-85e2-81479cc7815b','winner',0,'pay C','pending',0,NULL,NULL,NULL,NULL,NULL),
(3,3,'184cd8f8-6cf6-30d5-85e2-81479cc7815b','champion',0,'crown C','pending',0,NULL,NULL,NULL,NULL,NULL);
/*!40000 ALTER TABLE `prize_commands` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `prize_permissions`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `prize_permissions` (
  `round_id` int(11) NOT NULL,
  `player_uuid` varchar(36) NOT NULL,
  `kind` varchar(32) NOT NULL,
  `permission` varchar(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin NOT NULL,
  PRIMARY KEY (`round_id`,`player_uuid`,`kind`,`permission`),
  KEY `prize_permissions_by_player` (`player_uuid`),
  CONSTRAINT `prize_permissions_ibfk_1` FOREIGN KEY (`round_id`) REFERENCES `rounds` (`id`) ON DELETE CASCADE,
  CONSTRAINT `prize_permissions_ibfk_2` FOREIGN KEY (`player_uuid`) REFERENCES `players` (`uuid`) ON DELETE CASCADE
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `prize_permissions` WRITE;
/*!40000 ALTER TABLE `prize_permissions` DISABLE KEYS */;
INSERT INTO `prize_permissions` VALUES
(1,'184cd8f8-6cf6-30d5-85e2-81479cc7815b','participation','hungergames.participant'),
(1,'b76d4ad3-8d01-3150-b333-68cfb4257774','participation','hungergames.participant'),
(1,'b76d4ad3-8d01-3150-b333-68cfb4257774','winner','hungergames.winner'),
(1,'f44cd58d-7902-30e7-8bde-679d783ee631','participation','hungergames.participant'),
(3,'184cd8f8-6cf6-30d5-85e2-81479cc7815b','champion','hungergames.champion'),
(3,'184cd8f8-6cf6-30d5-85e2-81479cc7815b','participation','hungergames.participant'),
(3,'184cd8f8-6cf6-30d5-85e2-81479cc7815b','winner','hungergames.winner'),
(3,'b76d4ad3-8d01-3150-b333-68cfb4257774','participation','hungergames.participant'),
(5,'b76d4ad3-8d01-3150-b333-68cfb4257774','winner','spleef.winner');
/*!40000 ALTER TABLE `prize_permissions` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `round_events`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `round_events` (
  `round_id` int(11) NOT NULL,
  `number` int(11) NOT NULL,
  `seconds` double NOT NULL,
  `player_uuid` varchar(36) NOT NULL,
  `cause` varchar(255) DEFAULT NULL,
  `killer_uuid` varchar(36) DEFAULT NULL,
  `alive` int(11) NOT NULL,
  PRIMARY KEY (`round_id`,`number`),
  CONSTRAINT `round_events_ibfk_1` FOREIGN KEY (`round_id`) REFERENCES `rounds` (`id`) ON DELETE CASCADE
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `round_events` WRITE;
/*!40000 ALTER TABLE `round_events` DISABLE KEYS */;
INSERT INTO `round_events` VALUES
(1,0,1.5,'f44cd58d-7902-30e7-8bde-679d783ee631','generic','b76d4ad3-8d01-3150-b333-68cfb4257774',3),
(1,1,2,'f44cd58d-7902-30e7-8bde-679d783ee631',NULL,NULL,4),
(1,2,2.55,'ddecfa28-b268-3add-8d83-52aad08cc921','disqualified',NULL,3),
(1,3,3.1,'f44cd58d-7902-30e7-8bde-679d783ee631','generic','184cd8f8-6cf6-30d5-85e2-81479cc7815b',2),
(1,4,3.6,'184cd8f8-6cf6-30d5-85e2-81479cc7815b','generic','b76d4ad3-8d01-3150-b333-68cfb4257774',1),
(3,0,0.05,'b76d4ad3-8d01-3150-b333-68cfb4257774','generic','184cd8f8-6cf6-30d5-85e2-81479cc7815b',1);
/*!40000 ALTER TABLE `round_events` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `round_player_stats`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `round_player_stats` (
  `round_id` int(11) NOT NULL,
  `player_uuid` varchar(36) NOT NULL,
  `stat` varchar(32) NOT NULL,
  `value` double NOT NULL,
  PRIMARY KEY (`round_id`,`player_uuid`,`stat`),
  KEY `round_player_stats_by_stat` (`stat`,`player_uuid`,`value`),
  CONSTRAINT `round_player_stats_ibfk_1` FOREIGN KEY (`round_id`, `player_uuid`) REFERENCES `round_players` (`round_id`, `player_uuid`) ON DELETE CASCADE
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `round_player_stats` WRITE;
/*!40000 ALTER TABLE `round_player_stats` DISABLE KEYS */;
INSERT INTO `round_player_stats` VALUES
(5,'b76d4ad3-8d01-3150-b333-68cfb4257774','blocks',7);
/*!40000 ALTER TABLE `round_player_stats` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `round_players`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `round_players` (
  `round_id` int(11) NOT NULL,
  `player_uuid` varchar(36) NOT NULL,
  `team` varchar(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin DEFAULT NULL,
  `kills` int(11) NOT NULL DEFAULT 0,
  `deaths` int(11) NOT NULL DEFAULT 0,
  `won` tinyint(1) NOT NULL DEFAULT 0,
  `placement` int(11) DEFAULT NULL,
  `seconds_alive` double NOT NULL DEFAULT 0,
  `death_x` double DEFAULT NULL,
  `death_y` double DEFAULT NULL,
  `death_z` double DEFAULT NULL,
  `death_cause` varchar(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin DEFAULT NULL,
  `killer_uuid` varchar(36) DEFAULT NULL,
  `died_at` datetime(6) DEFAULT NULL,
  PRIMARY KEY (`round_id`,`player_uuid`),
  KEY `round_players_by_player` (`player_uuid`,`round_id`,`won`,`kills`,`deaths`,`seconds_alive`),
  CONSTRAINT `round_players_ibfk_1` FOREIGN KEY (`round_id`) REFERENCES `rounds` (`id`) ON DELETE CASCADE,
  CONSTRAINT `round_players_ibfk_2` FOREIGN KEY (`player_uuid`) REFERENCES `players` (`uuid`) ON DELETE CASCADE
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `round_players` WRITE;
/*!40000 ALTER TABLE `round_players` DISABLE KEYS */;
INSERT INTO `round_players` VALUES
(1,'184cd8f8-6cf6-30d5-85e2-81479cc7815b',NULL,1,1,0,2,3.6,-15.5,64,0.500000000000002,'generic','b76d4ad3-8d01-3150-b333-68cfb4257774','2026-12-31 10:57:03.960803'),
(1,'b76d4ad3-8d01-3150-b333-68cfb4257774',NULL,2,0,1,1,3.65,NULL,NULL,NULL,NULL,NULL,NULL),
(1,'ddecfa28-b268-3add-8d83-52aad08cc921',NULL,0,0,0,NULL,2.55,NULL,NULL,NULL,'disqualified',NULL,'2026-12-31 10:57:03.857936'),
(1,'f44cd58d-7902-30e7-8bde-679d783ee631',NULL,0,2,0,3,2.6,0.49999999999999706,64,-15.5,'generic','184cd8f8-6cf6-30d5-85e2-81479cc7815b','2026-12-31 10:57:03.912705'),
(2,'184cd8f8-6cf6-30d5-85e2-81479cc7815b',NULL,0,0,0,NULL,0.05,NULL,NULL,NULL,NULL,NULL,NULL),
(2,'b76d4ad3-8d01-3150-b333-68cfb4257774',NULL,0,0,0,NULL,0.05,NULL,NULL,NULL,NULL,NULL,NULL),
(2,'ddecfa28-b268-3add-8d83-52aad08cc921',NULL,0,0,0,NULL,0.05,NULL,NULL,NULL,NULL,NULL,NULL),
(2,'f44cd58d-7902-30e7-8bde-679d783ee631',NULL,0,0,0,NULL,0.05,NULL,NULL,NULL,NULL,NULL,NULL),
(3,'184cd8f8-6cf6-30d5-85e2-81479cc7815b',NULL,1,0,1,1,0.1,NULL,NULL,NULL,NULL,NULL,NULL),
(3,'b76d4ad3-8d01-3150-b333-68cfb4257774',NULL,0,1,0,2,0.05,-15.5,64,0.500000000000002,'generic','184cd8f8-6cf6-30d5-85e2-81479cc7815b','2026-12-31 10:57:04.604973'),
(4,'184cd8f8-6cf6-30d5-85e2-81479cc7815b','Zombies',0,0,0,NULL,0.55,NULL,NULL,NULL,NULL,NULL,NULL),
(4,'b76d4ad3-8d01-3150-b333-68cfb4257774','Zombies',0,0,0,NULL,0.55,NULL,NULL,NULL,NULL,NULL,NULL),
(4,'ddecfa28-b268-3add-8d83-52aad08cc921','Builders',0,0,0,NULL,0.55,NULL,NULL,NULL,NULL,NULL,NULL),
(4,'f44cd58d-7902-30e7-8bde-679d783ee631','Builders',0,0,0,NULL,0.55,NULL,NULL,NULL,NULL,NULL,NULL),
(5,'b76d4ad3-8d01-3150-b333-68cfb4257774',NULL,1,0,1,1,30,NULL,NULL,NULL,NULL,NULL,NULL),
(5,'f44cd58d-7902-30e7-8bde-679d783ee631',NULL,0,1,0,2,30,-31.25,64,17.75,'player_attack','b76d4ad3-8d01-3150-b333-68cfb4257774','2026-05-01 12:00:30.000000'),
(6,'b76d4ad3-8d01-3150-b333-68cfb4257774',NULL,0,0,1,1,30,NULL,NULL,NULL,NULL,NULL,NULL),
(6,'f44cd58d-7902-30e7-8bde-679d783ee631',NULL,0,1,0,2,30,-31.25,64,17.75,'player_attack',NULL,'2026-05-01 12:00:30.000000');
/*!40000 ALTER TABLE `round_players` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `round_stats`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `round_stats` (
  `round_id` int(11) NOT NULL,
  `stat` varchar(32) NOT NULL,
  `value` double NOT NULL,
  PRIMARY KEY (`round_id`,`stat`),
  CONSTRAINT `round_stats_ibfk_1` FOREIGN KEY (`round_id`) REFERENCES `rounds` (`id`) ON DELETE CASCADE
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `round_stats` WRITE;
/*!40000 ALTER TABLE `round_stats` DISABLE KEYS */;
INSERT INTO `round_stats` VALUES
(5,'depth',2.5);
/*!40000 ALTER TABLE `round_stats` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `rounds`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `rounds` (
  `id` int(11) NOT NULL AUTO_INCREMENT,
  `uid` varchar(36) NOT NULL,
  `voided` tinyint(1) NOT NULL DEFAULT 0,
  `mode` varchar(32) NOT NULL,
  `map` varchar(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin NOT NULL,
  `server` varchar(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin NOT NULL,
  `started_at` datetime(6) NOT NULL,
  `ended_at` datetime(6) DEFAULT NULL,
  `outcome` varchar(32) DEFAULT NULL,
  `winner_uuid` varchar(36) DEFAULT NULL,
  `days` int(11) DEFAULT NULL,
  `practice` tinyint(1) NOT NULL DEFAULT 0,
  `center_x` double DEFAULT NULL,
  `center_z` double DEFAULT NULL,
  `first_border` double DEFAULT NULL,
  `last_border` double DEFAULT NULL,
  `picture` varchar(64) DEFAULT NULL,
  `heartbeat_at` datetime(6) DEFAULT NULL,
  `seconds` double DEFAULT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `uid` (`uid`),
  KEY `rounds_by_outcome` (`outcome`),
  KEY `rounds_by_mode` (`mode`,`id`),
  KEY `rounds_by_map` (`map`,`id`)
) ENGINE=InnoDB AUTO_INCREMENT=7 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `rounds` WRITE;
/*!40000 ALTER TABLE `rounds` DISABLE KEYS */;
INSERT INTO `rounds` VALUES
(1,'806f4ee3-6ebe-4cf7-b907-df4b27b4c6dc',0,'hunger_games','flat','main','2026-12-31 10:57:03.530907','2026-12-31 10:57:03.964245','win','b76d4ad3-8d01-3150-b333-68cfb4257774',NULL,0,0.5,0.5,48,48,'84316d834efbb5e15415bc6bb2dbad42c1fe128e0d320c7d03aae4b1723acd47',NULL,3.65),
(2,'0ef9b91e-7e45-42c4-a3dd-e810744e2c7c',1,'hunger_games','flat','main','2026-12-31 10:57:04.172113','2026-12-31 10:57:04.174900','cancelled',NULL,NULL,0,0.5,0.5,48,48,'84316d834efbb5e15415bc6bb2dbad42c1fe128e0d320c7d03aae4b1723acd47',NULL,0.05),
(3,'65d36335-fdd6-45f4-bf8d-1de9ef49dc33',0,'hunger_games','flat','main','2026-12-31 10:57:04.581571','2026-12-31 10:57:04.605522','win','184cd8f8-6cf6-30d5-85e2-81479cc7815b',NULL,0,0.5,0.5,48,48,'84316d834efbb5e15415bc6bb2dbad42c1fe128e0d320c7d03aae4b1723acd47',NULL,0.1),
(4,'6f99620e-f20a-4340-b5bf-1e9b78e3105a',0,'zombie_event','flat','main','2026-12-31 10:57:05.027808','2026-12-31 10:57:05.073115','ended',NULL,NULL,0,0.5,0.5,48,48,'84316d834efbb5e15415bc6bb2dbad42c1fe128e0d320c7d03aae4b1723acd47',NULL,0.55),
(5,'22230ac4-87fc-4378-b1d4-52593dd78cd2',0,'spleef','flat','main','2026-05-01 12:00:00.000000','2026-05-01 12:00:30.000000','win','b76d4ad3-8d01-3150-b333-68cfb4257774',NULL,0,0.5,0.5,100,40,NULL,NULL,NULL),
(6,'944c1007-23bd-474d-9a84-3c12fda27811',1,'hunger_games','flat','main','2026-05-01 12:00:00.000000','2026-05-01 12:00:30.000000','win','b76d4ad3-8d01-3150-b333-68cfb4257774',NULL,0,0.5,0.5,100,40,NULL,NULL,NULL);
/*!40000 ALTER TABLE `rounds` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `seasons`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `seasons` (
  `name` varchar(32) NOT NULL,
  `started_at` datetime(6) NOT NULL,
  `ended_at` datetime(6) DEFAULT NULL,
  PRIMARY KEY (`name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `seasons` WRITE;
/*!40000 ALTER TABLE `seasons` DISABLE KEYS */;
INSERT INTO `seasons` VALUES
('Winter','2026-12-31 10:57:01.117365','2026-12-31 10:57:04.938240');
/*!40000 ALTER TABLE `seasons` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `tournament_corrections`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `tournament_corrections` (
  `id` int(11) NOT NULL AUTO_INCREMENT,
  `tournament` varchar(32) NOT NULL,
  `player_uuid` varchar(36) NOT NULL,
  `points` double NOT NULL,
  `reason` text NOT NULL,
  `made_by` varchar(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin NOT NULL,
  `at` datetime(6) NOT NULL,
  PRIMARY KEY (`id`),
  KEY `tournament` (`tournament`),
  KEY `player_uuid` (`player_uuid`),
  CONSTRAINT `tournament_corrections_ibfk_1` FOREIGN KEY (`tournament`) REFERENCES `tournaments` (`name`) ON DELETE CASCADE,
  CONSTRAINT `tournament_corrections_ibfk_2` FOREIGN KEY (`player_uuid`) REFERENCES `players` (`uuid`) ON DELETE CASCADE
) ENGINE=InnoDB AUTO_INCREMENT=2 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `tournament_corrections` WRITE;
/*!40000 ALTER TABLE `tournament_corrections` DISABLE KEYS */;
INSERT INTO `tournament_corrections` VALUES
(1,'Spring','184cd8f8-6cf6-30d5-85e2-81479cc7815b',2.5,'lost to a bug','A','2026-12-31 10:57:04.326469');
/*!40000 ALTER TABLE `tournament_corrections` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `tournament_rounds`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `tournament_rounds` (
  `round_id` int(11) NOT NULL,
  `tournament` varchar(32) NOT NULL,
  `number` int(11) NOT NULL,
  PRIMARY KEY (`round_id`),
  KEY `tournament` (`tournament`),
  CONSTRAINT `tournament_rounds_ibfk_1` FOREIGN KEY (`round_id`) REFERENCES `rounds` (`id`) ON DELETE CASCADE,
  CONSTRAINT `tournament_rounds_ibfk_2` FOREIGN KEY (`tournament`) REFERENCES `tournaments` (`name`) ON DELETE CASCADE
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `tournament_rounds` WRITE;
/*!40000 ALTER TABLE `tournament_rounds` DISABLE KEYS */;
INSERT INTO `tournament_rounds` VALUES
(1,'Spring',1),
(2,'Spring',2),
(3,'Spring',2);
/*!40000 ALTER TABLE `tournament_rounds` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `tournaments`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `tournaments` (
  `name` varchar(32) NOT NULL,
  `server` varchar(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin NOT NULL,
  `started_at` datetime(6) NOT NULL,
  `ended_at` datetime(6) DEFAULT NULL,
  `scoring` text NOT NULL,
  `finalists` mediumtext DEFAULT NULL,
  `prize` text DEFAULT NULL,
  PRIMARY KEY (`name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `tournaments` WRITE;
/*!40000 ALTER TABLE `tournaments` DISABLE KEYS */;
INSERT INTO `tournaments` VALUES
('Spring','main','2026-12-31 10:57:03.306787','2026-12-31 10:57:04.786329','{\"places\":[10.0,6.0,5.0],\"kill\":2.0,\"multipliers\":[1.0,1.5],\"by_team\":false}','[\"184cd8f8-6cf6-30d5-85e2-81479cc7815b\",\"b76d4ad3-8d01-3150-b333-68cfb4257774\"]','[[\"hungergames.champion\"],[\"crown {name}\"]]');
/*!40000 ALTER TABLE `tournaments` ENABLE KEYS */;
UNLOCK TABLES;
/*!50001 DROP VIEW IF EXISTS `counted_results`*/;
/*!50001 SET @saved_cs_client          = @@character_set_client */;
/*!50001 SET @saved_cs_results         = @@character_set_results */;
/*!50001 SET @saved_col_connection     = @@collation_connection */;
/*!50001 SET character_set_client      = utf8mb4 */;
/*!50001 SET character_set_results     = utf8mb4 */;
/*!50001 SET collation_connection      = utf8mb4_general_ci */;
/*!50001 CREATE ALGORITHM=UNDEFINED */
/*!50013 DEFINER=`game`@`127.0.0.1` SQL SECURITY INVOKER */
/*!50001 VIEW `counted_results` AS select `round_players`.`round_id` AS `round_id`,`round_players`.`player_uuid` AS `player_uuid`,`round_players`.`won` AS `won`,`round_players`.`kills` AS `kills`,`round_players`.`deaths` AS `deaths`,`round_players`.`seconds_alive` AS `seconds_alive` from `round_players` where !(`round_players`.`round_id` in (select `rounds`.`id` from `rounds` where `rounds`.`mode` <> 'hunger_games' or `rounds`.`outcome` is null or `rounds`.`outcome` = 'interrupted' or `rounds`.`voided` <> 0 or `rounds`.`practice` <> 0)) and !exists(select 1 from `disqualifications` `d` where `d`.`round_id` = `round_players`.`round_id` and `d`.`player_uuid` = `round_players`.`player_uuid` limit 1) */;
/*!50001 SET character_set_client      = @saved_cs_client */;
/*!50001 SET character_set_results     = @saved_cs_results */;
/*!50001 SET collation_connection      = @saved_col_connection */;
/*!50001 DROP VIEW IF EXISTS `leaderboard`*/;
/*!50001 SET @saved_cs_client          = @@character_set_client */;
/*!50001 SET @saved_cs_results         = @@character_set_results */;
/*!50001 SET @saved_col_connection     = @@collation_connection */;
/*!50001 SET character_set_client      = utf8mb4 */;
/*!50001 SET character_set_results     = utf8mb4 */;
/*!50001 SET collation_connection      = utf8mb4_general_ci */;
/*!50001 CREATE ALGORITHM=UNDEFINED */
/*!50013 DEFINER=`game`@`127.0.0.1` SQL SECURITY INVOKER */
/*!50001 VIEW `leaderboard` AS select `p`.`name` AS `name`,`t`.`rounds` AS `rounds`,`t`.`wins` AS `wins`,`t`.`kills` AS `kills`,`t`.`deaths` AS `deaths`,`t`.`seconds_alive` AS `seconds_alive` from ((select `counted_results`.`player_uuid` AS `player_uuid`,count(0) AS `rounds`,sum(`counted_results`.`won`) AS `wins`,sum(`counted_results`.`kills`) AS `kills`,sum(`counted_results`.`deaths`) AS `deaths`,sum(`counted_results`.`seconds_alive`) AS `seconds_alive` from `counted_results` group by `counted_results`.`player_uuid`) `t` join `players` `p` on(`p`.`uuid` = `t`.`player_uuid`)) where `p`.`is_bot` = 0 */;
/*!50001 SET character_set_client      = @saved_cs_client */;
/*!50001 SET character_set_results     = @saved_cs_results */;
/*!50001 SET collation_connection      = @saved_col_connection */;
/*!40103 SET TIME_ZONE=@OLD_TIME_ZONE */;

/*!40101 SET SQL_MODE=@OLD_SQL_MODE */;
/*!40014 SET FOREIGN_KEY_CHECKS=@OLD_FOREIGN_KEY_CHECKS */;
/*!40014 SET UNIQUE_CHECKS=@OLD_UNIQUE_CHECKS */;
/*!40101 SET CHARACTER_SET_CLIENT=@OLD_CHARACTER_SET_CLIENT */;
/*!40101 SET CHARACTER_SET_RESULTS=@OLD_CHARACTER_SET_RESULTS */;
/*!40101 SET COLLATION_CONNECTION=@OLD_COLLATION_CONNECTION */;
/*!40111 SET SQL_NOTES=@OLD_SQL_NOTES */;

