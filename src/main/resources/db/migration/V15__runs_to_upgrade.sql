-- The runs whose lines, tests, labels or other metrics are still only in their originals, or whose weights have the keys
-- of version 0.1. The server stores those before it takes requests.
create table run_upgrade (
    run_id varchar(20) primary key references run on delete cascade
);

insert into run_upgrade select id from run
    where upload_id is null and (metrics is null or format not in ('llvm-text', 'collapsed'));

update run set metrics = '[]' where metrics is null;
alter table run alter column metrics set not null;
