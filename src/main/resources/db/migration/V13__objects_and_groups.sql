-- Names the object in S3 that has the row's bytes; data is then empty.
alter table run_section add column object_key varchar(100);
alter table original_chunk add column object_key varchar(100);
alter table source_object add column object_key varchar(100);

create index run_section_by_object on run_section (object_key);
create index original_chunk_by_object on original_chunk (object_key);
create index source_object_by_object on source_object (object_key);

-- The folder of this database's objects. A backup leaves it out, so that a restored copy gets its own.
create table object_prefix (
    prefix varchar(40) primary key
);

alter table project add column is_public boolean default false not null;

-- For someone who signs in through OIDC, a hash of the issuer and the subject.
alter table account add column subject varchar(64);

create unique index account_by_subject on account (subject);

-- The groups that the provider last gave for someone.
create table account_group (
    account    varchar(100) not null references account on delete cascade,
    group_name varchar(255) not null,
    primary key (account, group_name)
);

create table group_role (
    group_name varchar(255) not null,
    project    varchar(100) not null references project on delete cascade,
    role       varchar(20) not null,
    primary key (group_name, project)
);
