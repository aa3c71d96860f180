alter table run drop column ancestors;
alter table measurement drop column stale;
alter table announcement drop column due;
drop table scheduled_tasks;
alter table delivery drop column ticket;
drop table outbound_tasks;
