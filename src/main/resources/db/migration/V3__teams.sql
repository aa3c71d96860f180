create table account (
    name          varchar(100) primary key,
    password_hash varchar(255) not null,
    created_at    timestamp(6) with time zone not null
);

create table membership (
    account varchar(100) not null references account on delete cascade,
    project varchar(100) not null references project on delete cascade,
    role    varchar(20) not null,
    primary key (account, project)
);

create table token (
    id           varchar(20) primary key,
    project      varchar(100) not null references project on delete cascade,
    name         varchar(255) not null,
    scope        varchar(20) not null,
    secret_hash  varchar(64) not null unique,
    created_at   timestamp(6) with time zone not null,
    created_by   varchar(255) not null,
    last_used_at timestamp(6) with time zone
);

-- It names its project without a constraint, since it also records the deletion of projects.
create table deletion (
    id         varchar(20) primary key,
    project    varchar(100) not null,
    what       varchar(2000) not null,
    who        varchar(300) not null,
    deleted_at timestamp(6) with time zone not null
);

-- Spring Session's tables. Only PostgreSQL uses them: with H2 there is one server, and reads must not write.
create table spring_session (
    primary_id            char(36) primary key,
    session_id            char(36) not null unique,
    creation_time         bigint not null,
    last_access_time      bigint not null,
    max_inactive_interval integer not null,
    expiry_time           bigint not null,
    principal_name        varchar(100)
);

create index spring_session_by_expiry on spring_session (expiry_time);

create table spring_session_attributes (
    session_primary_id char(36) not null references spring_session on delete cascade,
    attribute_name     varchar(200) not null,
    attribute_bytes    ${blob} not null,
    primary key (session_primary_id, attribute_name)
);
