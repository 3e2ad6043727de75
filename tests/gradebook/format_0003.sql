BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE assignments (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	files_digest TEXT NOT NULL, 
	is_open BOOLEAN NOT NULL, 
	is_released BOOLEAN NOT NULL, 
	exercises JSON NOT NULL, 
	problems JSON NOT NULL, 
	names JSON NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (name)
);
INSERT INTO "assignments" VALUES(1,'hw1','ab62b8a9352c9d8f04192612555bcc63e7c79d8473caffa6beb318a3a63fd953',1,0,'["fit_ols"]','[]','{}');
CREATE TABLE attempts (
	id INTEGER NOT NULL, 
	system TEXT NOT NULL, 
	sender_id TEXT NOT NULL, 
	sender_name TEXT NOT NULL, 
	sender_key TEXT NOT NULL, 
	time TEXT NOT NULL, 
	roster_time TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	problem TEXT NOT NULL, 
	is_forgotten BOOLEAN NOT NULL, 
	is_late BOOLEAN, 
	is_our_fault BOOLEAN NOT NULL, 
	batch INTEGER NOT NULL, 
	serial INTEGER NOT NULL, 
	listed_times JSON, 
	files JSON NOT NULL, 
	assignment_id INTEGER NOT NULL, 
	student_id INTEGER NOT NULL, 
	team_id INTEGER, 
	PRIMARY KEY (id), 
	FOREIGN KEY(assignment_id) REFERENCES assignments (id), 
	FOREIGN KEY(student_id) REFERENCES students (id), 
	FOREIGN KEY(team_id) REFERENCES teams (id)
);
INSERT INTO "attempts" VALUES(1,'plain','ash','ash','ash','','','56364bc7aa94747394b86d4087390ea9050d1bc5e1e2d39921450a2b0df3b1db','',0,NULL,0,1,0,'[]','[["ash.py", 91, "cefc9fafdbedaf6ba725a01e47efd373fe4263ae555c82a611b88045dcac400e", "ash.py"]]',1,1,NULL);
INSERT INTO "attempts" VALUES(2,'web','box','box','box','2027-01-02T09:05:41+00:00','','49caa6cf9b7ea9e4d0a6da6ac77941a38ee2f7a323ec14a98ad93665f11f6079','',0,NULL,0,2,1,'[]','[["hw.py", 68, "c7fc944fbc31fd5ff403f97e164df66a6603f696845ab67924a604b8816913bb", "hw.py"]]',1,2,NULL);
CREATE TABLE changes (
	id INTEGER NOT NULL, 
	student_key TEXT NOT NULL, 
	"before" FLOAT, 
	before_out_of FLOAT, 
	"after" FLOAT, 
	after_out_of FLOAT, 
	scores JSON NOT NULL, 
	entry_id INTEGER NOT NULL, 
	student_id INTEGER NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(entry_id) REFERENCES log (id), 
	FOREIGN KEY(student_id) REFERENCES students (id)
);
CREATE TABLE checks (
	id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	exercise TEXT NOT NULL, 
	version TEXT NOT NULL, 
	at TEXT NOT NULL, 
	status TEXT NOT NULL, 
	share FLOAT, 
	environment JSON NOT NULL, 
	report JSON NOT NULL, 
	examples BLOB NOT NULL, 
	is_outdated BOOLEAN NOT NULL, 
	assignment_id INTEGER NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(assignment_id) REFERENCES assignments (id)
);
INSERT INTO "checks" VALUES(1,'49caa6cf9b7ea9e4d0a6da6ac77941a38ee2f7a323ec14a98ad93665f11f6079','fit_ols','d80c123e7eb9f888-da709e9f','2027-01-02T09:05:41+00:00','failed',0.0,'{"statgrade":"0.1.0","numpy":"2.4.6","scipy":"1.17.1","pandas":"3.1.2","scikit-learn":"1.9.1","statsmodels":"0.15.0","code":"65514e45099ac183","python":"3.11.7","memory":"1024 MB","platform":"Linux","confinement":"landlock+seccomp"}','{"diagnosis": {"id": "no_intercept", "message": "Your model has no intercept, so it is forced through the origin. `X` arrives without a column for one: the model needs a constant term besides the p slopes.", "location": null}, "details": [], "notes": [], "kinds": {"one predictor": 0.0, "three predictors": 0.0, "six predictors": 0.0, "integer arrays": 0.0, "an outlier": 0.0}, "parts": {}, "code": [{"start": {"file": "hw.py", "cell": 0, "line": 2}, "lines": ["def fit_ols(X,y): return np.linalg.lstsq(X,y)[0]"]}], "file": "hw.py", "package": null, "fix_first": null, "written": {}, "submission_notes": []}',X'789C6360600C8B56CAC92C2E51D281D14AF979A90A0545A92999C925F94508F168A5C4A2A2C44AA0029B340B251D631DC3580CB1D8585CCA8D80524AEEF9250A890AC59979E939A90A658939A5A93A0AA91505A9C925A9290A461091623D259D9222A00C9A0140DB9494624975A5912916671A99D2DC9DB10C10E000A13EEC47E56B40691928ADE4100A060A0EEB5681C027FB138532C70B65F81D7A45FA5EBCD760383059AF4076D98FEFFBBFF3FC793D41ECE5FE035BCF5EE94E5ABFFFFCF7EA4B5EB5AFF79FB9726D7B73C8CBFD33F6DC3CE857FF7DBF9FDD5A3DE6E57FF7AF308ADDF330FEFBFE0B72A7B2130B36DB1B76F54D1478F06BFF85B8FEC22D3B9FEFD7A8909D74FEDBADFD3C1B1FA77FEE633AE0A935EBD105CD0FFB63B6AA9D7C34EB91BD429DFD74D69C4FF60A6DCBD2457F4FD93FAFEF7905C78557FBBF2D8C08622FFAB9BF6AC572AF8502CC070EF01D59537BFCD17E8327A527CFDD3D6DBF46FFE4F9DD535FEF173ACB77A1EFF2E7FD3E3281C77E5D577260508E0C0FFF70C3DEEC8D98CA626F4587841D67A38493C41C665D721791BD2DE5E07BF88E19EB3B318797F9FFD80FDCE57168D6EB68E594E677E83FFACE74D7350187DFD3F443EC568B397CB4F0B2FEB356CCA1A0E8C3530E467E07D35B866BA6644838A43D7AF958633793C39B8CFFD31EF70B39ECAB083DBDE29684C3DE6B97A24A78E41C9EAF10977BA329E970AF62BB6DD6E7FFF639DB7C02BD77FFB17F297776894028B3436DDA3D890D3F851CEE7CB33C1CB55DD161C313873F39C240771E39AA38F3C573FBBBDDCE7B796E4B3804793FFDECA9FBD55EFA326795EF7DC603009DC2522C',0,1);
CREATE TABLE choices (
	id INTEGER NOT NULL, 
	among JSON NOT NULL, 
	assignment_id INTEGER NOT NULL, 
	attempt_id INTEGER, 
	PRIMARY KEY (id), 
	FOREIGN KEY(assignment_id) REFERENCES assignments (id), 
	FOREIGN KEY(attempt_id) REFERENCES attempts (id)
);
CREATE TABLE files (
	digest TEXT NOT NULL, 
	packed BLOB NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "files" VALUES('cefc9fafdbedaf6ba725a01e47efd373fe4263ae555c82a611b88045dcac400e',X'78010D8B310AC02010C0F6BEE2460591CE7D892022D26A11CED37A3AF8FBBA0442482EADF601344B5B1018A81D4F4C90F2F0155918B5E4053D8ED969378D9902BE1A79F027B6DFDE6E568A2C309258522AE3F6634F77FCE41C1F8D');
INSERT INTO "files" VALUES('c7fc944fbc31fd5ff403f97e164df66a6603f696845ab67924a604b8816913bb',X'7801CBCC2DC82F2A51C82BCD2DA854482C56C82BE04A494D5348CB2C89CFCF29D688D0A9D4B452284A2D292DCA03CAE9E564E625E6A4EBE5149714178225A30D62B900501017C0');
CREATE TABLE identities (
	id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	system TEXT NOT NULL, 
	value TEXT NOT NULL, 
	is_current BOOLEAN NOT NULL, 
	student_id INTEGER NOT NULL, 
	assignment_id INTEGER, 
	PRIMARY KEY (id), 
	FOREIGN KEY(student_id) REFERENCES students (id), 
	FOREIGN KEY(assignment_id) REFERENCES assignments (id)
);
INSERT INTO "identities" VALUES(1,'id','plain','ash',1,1,NULL);
INSERT INTO "identities" VALUES(2,'id','plain','box',1,2,NULL);
CREATE TABLE kept_scores (
	id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	exercise TEXT NOT NULL, 
	share FLOAT NOT NULL, 
	assignment_id INTEGER NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(assignment_id) REFERENCES assignments (id)
);
CREATE TABLE links (
	id INTEGER NOT NULL, 
	role TEXT NOT NULL, 
	staff_name TEXT NOT NULL, 
	token TEXT, 
	student_id INTEGER, 
	PRIMARY KEY (id), 
	UNIQUE (token), 
	FOREIGN KEY(student_id) REFERENCES students (id)
);
INSERT INTO "links" VALUES(1,'student','','0000000000000000000000000000000000000001',1);
INSERT INTO "links" VALUES(2,'student','','0000000000000000000000000000000000000002',2);
INSERT INTO "links" VALUES(3,'instructor','Instructor','0000000000000000000000000000000000000003',NULL);
CREATE TABLE log (
	id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	student_key TEXT NOT NULL, 
	item TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	author TEXT NOT NULL, 
	at TEXT NOT NULL, 
	points FLOAT, 
	assignment_id INTEGER, 
	student_id INTEGER, 
	PRIMARY KEY (id), 
	FOREIGN KEY(assignment_id) REFERENCES assignments (id), 
	FOREIGN KEY(student_id) REFERENCES students (id)
);
INSERT INTO "log" VALUES(1,'open','','','','Instructor','2027-01-02T09:05:41+00:00',NULL,1,NULL);
INSERT INTO "log" VALUES(2,'mark','ash','style','','teacher','2027-01-02T09:05:41+00:00',4.0,1,1);
INSERT INTO "log" VALUES(3,'override','box','total','Agreed','teacher','2027-01-02T09:05:42+00:00',5.0,1,2);
CREATE TABLE marks (
	id INTEGER NOT NULL, 
	item TEXT NOT NULL, 
	comment TEXT NOT NULL, 
	source TEXT NOT NULL, 
	author TEXT NOT NULL, 
	at TEXT NOT NULL, 
	points FLOAT, 
	out_of FLOAT, 
	assignment_id INTEGER NOT NULL, 
	attempt_id INTEGER, 
	student_id INTEGER, 
	PRIMARY KEY (id), 
	FOREIGN KEY(assignment_id) REFERENCES assignments (id), 
	FOREIGN KEY(attempt_id) REFERENCES attempts (id), 
	FOREIGN KEY(student_id) REFERENCES students (id)
);
INSERT INTO "marks" VALUES(1,'style','','','teacher','2027-01-02T09:05:41+00:00',4.0,5.0,1,1,1);
CREATE TABLE memberships (
	id INTEGER NOT NULL, 
	joined_later BOOLEAN NOT NULL, 
	has_left BOOLEAN NOT NULL, 
	joined_after INTEGER NOT NULL, 
	kept_attempts JSON NOT NULL, 
	kept_extensions JSON NOT NULL, 
	extensions_left_behind JSON NOT NULL, 
	assignment_id INTEGER NOT NULL, 
	team_id INTEGER NOT NULL, 
	student_id INTEGER NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(assignment_id) REFERENCES assignments (id), 
	FOREIGN KEY(team_id) REFERENCES teams (id), 
	FOREIGN KEY(student_id) REFERENCES students (id)
);
CREATE TABLE overrides (
	id INTEGER NOT NULL, 
	item TEXT NOT NULL, 
	comment TEXT NOT NULL, 
	source TEXT NOT NULL, 
	author TEXT NOT NULL, 
	at TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	points FLOAT, 
	out_of FLOAT, 
	assignment_id INTEGER NOT NULL, 
	student_id INTEGER NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(assignment_id) REFERENCES assignments (id), 
	FOREIGN KEY(student_id) REFERENCES students (id)
);
INSERT INTO "overrides" VALUES(1,'total','Agreed','','teacher','2027-01-02T09:05:42+00:00','49caa6cf9b7ea9e4d0a6da6ac77941a38ee2f7a323ec14a98ad93665f11f6079',5.0,15.0,1,2);
CREATE TABLE participants (
	id INTEGER NOT NULL, 
	roster_key TEXT NOT NULL, 
	roster_group TEXT NOT NULL, 
	roster_time TEXT NOT NULL, 
	roster_due TEXT NOT NULL, 
	draft_time TEXT, 
	extensions JSON NOT NULL, 
	has_seen_results BOOLEAN NOT NULL, 
	is_draft BOOLEAN NOT NULL, 
	works_alone BOOLEAN NOT NULL, 
	assignment_id INTEGER NOT NULL, 
	student_id INTEGER NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(assignment_id) REFERENCES assignments (id), 
	FOREIGN KEY(student_id) REFERENCES students (id)
);
CREATE TABLE recorded_grades (
	id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	total FLOAT, 
	out_of FLOAT, 
	has_had_total BOOLEAN NOT NULL, 
	scores JSON NOT NULL, 
	assignment_id INTEGER NOT NULL, 
	student_id INTEGER NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(assignment_id) REFERENCES assignments (id), 
	FOREIGN KEY(student_id) REFERENCES students (id)
);
INSERT INTO "recorded_grades" VALUES(1,'56364bc7aa94747394b86d4087390ea9050d1bc5e1e2d39921450a2b0df3b1db',14.0,15.0,1,'{"fit_ols": 10.0}',1,1);
INSERT INTO "recorded_grades" VALUES(2,'49caa6cf9b7ea9e4d0a6da6ac77941a38ee2f7a323ec14a98ad93665f11f6079',5.0,15.0,1,'{"fit_ols": 0.0}',1,2);
CREATE TABLE results (
	id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	exercise TEXT NOT NULL, 
	version TEXT NOT NULL, 
	at TEXT NOT NULL, 
	status TEXT NOT NULL, 
	share FLOAT, 
	environment JSON NOT NULL, 
	report JSON NOT NULL, 
	examples BLOB NOT NULL, 
	is_outdated BOOLEAN NOT NULL, 
	assignment_id INTEGER NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(assignment_id) REFERENCES assignments (id)
);
INSERT INTO "results" VALUES(1,'56364bc7aa94747394b86d4087390ea9050d1bc5e1e2d39921450a2b0df3b1db','fit_ols','d80c123e7eb9f888-da709e9f','2027-01-02T09:03:25+00:00','passed',1.0,'{"statgrade":"0.1.0","numpy":"2.4.6","scipy":"1.17.1","pandas":"3.1.2","scikit-learn":"1.9.1","statsmodels":"0.15.0","code":"65514e45099ac183","python":"3.11.7","memory":"1024 MB","platform":"Linux","confinement":"landlock+seccomp"}','{"diagnosis": null, "details": [], "notes": [], "kinds": {}, "parts": {}, "code": [], "file": "ash.py", "package": null, "fix_first": null, "written": {}, "submission_notes": []}',X'789C636060108A56CAC92C2E51D2C92BCDC90113B1003CDD0699',0,1);
INSERT INTO "results" VALUES(2,'49caa6cf9b7ea9e4d0a6da6ac77941a38ee2f7a323ec14a98ad93665f11f6079','fit_ols','d80c123e7eb9f888-da709e9f','2027-01-02T09:05:41+00:00','failed',0.0,'{"statgrade":"0.1.0","numpy":"2.4.6","scipy":"1.17.1","pandas":"3.1.2","scikit-learn":"1.9.1","statsmodels":"0.15.0","code":"65514e45099ac183","python":"3.11.7","memory":"1024 MB","platform":"Linux","confinement":"landlock+seccomp"}','{"diagnosis": {"id": "no_intercept", "message": "Your model has no intercept, so it is forced through the origin. `X` arrives without a column for one: the model needs a constant term besides the p slopes.", "location": null}, "details": [], "notes": [], "kinds": {"one predictor": 0.0, "three predictors": 0.0, "six predictors": 0.0, "integer arrays": 0.0, "an outlier": 0.0}, "parts": {}, "code": [{"start": {"file": "hw.py", "cell": 0, "line": 2}, "lines": ["def fit_ols(X,y): return np.linalg.lstsq(X,y)[0]"]}], "file": "hw.py", "package": null, "fix_first": null, "written": {}, "submission_notes": []}',X'789C6360600C8B56CAC92C2E51D281D14AF979A90A0545A92999C925F94508F168A5C4A2A2C44AA0029B340B251D631DC3580CB1D8585CCA8D80524AEEF9250A890AC59979E939A90A658939A5A93A0AA91505A9C925A9290A461091623D259D9222A00C9A0140DB9494624975A5912916671A99D2DC9DB10C10E000A13EEC47E56B40691928ADE4100A060A0EEB5681C027FB138532C70B65F81D7A45FA5EBCD760383059AF4076D98FEFFBBFF3FC793D41ECE5FE035BCF5EE94E5ABFFFFCF7EA4B5EB5AFF79FB9726D7B73C8CBFD33F6DC3CE857FF7DBF9FDD5A3DE6E57FF7AF308ADDF330FEFBFE0B72A7B2130B36DB1B76F54D1478F06BFF85B8FEC22D3B9FEFD7A8909D74FEDBADFD3C1B1FA77FEE633AE0A935EBD105CD0FFB63B6AA9D7C34EB91BD429DFD74D69C4FF60A6DCBD2457F4FD93FAFEF7905C78557FBBF2D8C08622FFAB9BF6AC572AF8502CC070EF01D59537BFCD17E8327A527CFDD3D6DBF46FFE4F9DD535FEF173ACB77A1EFF2E7FD3E3281C77E5D577260508E0C0FFF70C3DEEC8D98CA626F4587841D67A38493C41C665D721791BD2DE5E07BF88E19EB3B318797F9FFD80FDCE57168D6EB68E594E677E83FFACE74D7350187DFD3F443EC568B397CB4F0B2FEB356CCA1A0E8C3530E467E07D35B866BA6644838A43D7AF958633793C39B8CFFD31EF70B39ECAB083DBDE29684C3DE6B97A24A78E41C9EAF10977BA329E970AF62BB6DD6E7FFF639DB7C02BD77FFB17F297776894028B3436DDA3D890D3F851CEE7CB33C1CB55DD161C313873F39C240771E39AA38F3C573FBBBDDCE7B796E4B3804793FFDECA9FBD55EFA326795EF7DC603009DC2522C',0,1);
CREATE TABLE rosters (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	content BLOB NOT NULL, 
	assignment_id INTEGER, 
	PRIMARY KEY (id), 
	FOREIGN KEY(assignment_id) REFERENCES assignments (id)
);
CREATE TABLE rubric_lines (
	id INTEGER NOT NULL, 
	item TEXT NOT NULL, 
	text TEXT NOT NULL, 
	points FLOAT, 
	out_of FLOAT, 
	is_removed BOOLEAN NOT NULL, 
	assignment_id INTEGER NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(assignment_id) REFERENCES assignments (id)
);
INSERT INTO "rubric_lines" VALUES(1,'style','Clear',4.0,5.0,0,1);
CREATE TABLE students (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	number TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	status TEXT NOT NULL, 
	is_kept_apart BOOLEAN NOT NULL, 
	joined_to_id INTEGER, 
	PRIMARY KEY (id), 
	FOREIGN KEY(joined_to_id) REFERENCES students (id)
);
INSERT INTO "students" VALUES(1,'ash','ash','ash','enrolled',0,NULL);
INSERT INTO "students" VALUES(2,'box','box','box','enrolled',0,NULL);
CREATE TABLE teams (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	assignment_id INTEGER NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(assignment_id) REFERENCES assignments (id)
);
CREATE TABLE ticks (
	mark_id INTEGER NOT NULL, 
	line_id INTEGER NOT NULL, 
	PRIMARY KEY (mark_id, line_id), 
	FOREIGN KEY(mark_id) REFERENCES marks (id), 
	FOREIGN KEY(line_id) REFERENCES rubric_lines (id)
);
CREATE INDEX ix_students_joined_to_id ON students (joined_to_id);
CREATE INDEX ix_identities_assignment_id ON identities (assignment_id);
CREATE INDEX ix_identities_student_id ON identities (student_id);
CREATE INDEX ix_links_student_id ON links (student_id);
CREATE INDEX ix_rosters_assignment_id ON rosters (assignment_id);
CREATE INDEX ix_participants_student_id ON participants (student_id);
CREATE INDEX ix_participants_assignment_id ON participants (assignment_id);
CREATE INDEX ix_teams_assignment_id ON teams (assignment_id);
CREATE INDEX ix_memberships_assignment_id ON memberships (assignment_id);
CREATE INDEX ix_memberships_student_id ON memberships (student_id);
CREATE INDEX ix_memberships_team_id ON memberships (team_id);
CREATE INDEX ix_attempts_team_id ON attempts (team_id);
CREATE INDEX ix_attempts_student_id ON attempts (student_id);
CREATE INDEX ix_attempts_assignment_id ON attempts (assignment_id);
CREATE INDEX ix_rubric_lines_assignment_id ON rubric_lines (assignment_id);
CREATE INDEX ix_marks_student_id ON marks (student_id);
CREATE INDEX ix_marks_assignment_id ON marks (assignment_id);
CREATE INDEX ix_marks_attempt_id ON marks (attempt_id);
CREATE INDEX ix_overrides_student_id ON overrides (student_id);
CREATE INDEX ix_overrides_assignment_id ON overrides (assignment_id);
CREATE INDEX ix_choices_attempt_id ON choices (attempt_id);
CREATE INDEX ix_choices_assignment_id ON choices (assignment_id);
CREATE INDEX ix_kept_scores_assignment_id ON kept_scores (assignment_id);
CREATE INDEX ix_recorded_grades_student_id ON recorded_grades (student_id);
CREATE INDEX ix_recorded_grades_assignment_id ON recorded_grades (assignment_id);
CREATE INDEX ix_log_student_id ON log (student_id);
CREATE INDEX ix_log_assignment_id ON log (assignment_id);
CREATE INDEX ix_changes_entry_id ON changes (entry_id);
CREATE INDEX ix_changes_student_id ON changes (student_id);
CREATE INDEX results_by_work ON results (assignment_id, digest, exercise);
CREATE INDEX checks_by_work ON checks (assignment_id, digest, exercise);
COMMIT;
