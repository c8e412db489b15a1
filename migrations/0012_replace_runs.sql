-- Today's workflows cannot replay the runs that 0.1.0 left open. This row has the first worker replace them, and is
-- deleted when that is done (src/recovery/replace-old-runs.ts).
insert into pakka.cursors (name, state) select 'replace-old-runs', '{}' from pakka.controls;
