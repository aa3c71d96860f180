package dev.tripcount.storage;

import com.zaxxer.hikari.HikariDataSource;
import javax.sql.DataSource;
import org.springframework.stereotype.Component;

/** After a failed write H2 closes its file, but keeps the dead database for as long as any connection to it is open. */
@Component
public class Recovery {
    private final DataSource source;
    private final Database database;

    Recovery(DataSource source, Database database) {
        this.source = source;
        this.database = database;
    }

    /** Lets go of every connection, so that the next one opens the file afresh. */
    public void afterOutage() {
        if (database == Database.H2 && source instanceof HikariDataSource pool && pool.getHikariPoolMXBean() != null) {
            pool.getHikariPoolMXBean().softEvictConnections();
        }
    }
}
