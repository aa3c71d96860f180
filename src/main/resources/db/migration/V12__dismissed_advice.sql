create table dismissal (
    project    varchar(100) not null references project on delete cascade,
    -- The id that the item has in every run of the project.
    advice     varchar(20) not null,
    kind       varchar(20) not null,
    place      varchar(2000) not null,
    reason     varchar(2000) not null,
    who        varchar(255) not null,
    created_at timestamp(6) with time zone not null,
    primary key (project, advice)
);
