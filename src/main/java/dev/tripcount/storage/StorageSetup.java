package dev.tripcount.storage;

import com.zaxxer.hikari.HikariDataSource;
import java.util.Map;
import javax.sql.DataSource;
import org.hibernate.cfg.BytecodeSettings;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.flyway.autoconfigure.FlywayConfigurationCustomizer;
import org.springframework.boot.hibernate.autoconfigure.HibernatePropertiesCustomizer;
import org.springframework.boot.jdbc.autoconfigure.DataSourceProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;

@Configuration(proxyBeanMethods = false)
@EnableScheduling
class StorageSetup {

    @Bean
    Database database(Environment settings) {
        return Database.of(settings);
    }

    @Bean
    HibernatePropertiesCustomizer noEnhancement() {
        return settings -> settings.put(BytecodeSettings.BYTECODE_PROVIDER_INSTANCE, NoEntityProxies.PROVIDER);
    }

    /** After the pool has its own settings. */
    @Bean
    static BeanPostProcessor poolLimits(Environment settings, ObjectProvider<TimeLimits> limits) {
        return new BeanPostProcessor() {
            @Override
            public Object postProcessAfterInitialization(Object bean, String name) {
                if (bean instanceof HikariDataSource pool && Database.of(settings) == Database.POSTGRESQL) {
                    limits.getObject().applyTo(pool);
                } else if (bean instanceof HikariDataSource pool) {
                    // Compaction holds requests back this way.
                    pool.setAllowPoolSuspension(true);
                }
                return bean;
            }
        };
    }

    /** A transaction that only reads holds up nobody, and its statements have the driver's limit. */
    @Bean
    TransactionExecutionListener transactionLimits(Database database, TimeLimits limits, DataSource pool) {
        return new TransactionExecutionListener() {
            @Override
            public void afterBegin(TransactionExecution transaction, @Nullable Throwable failure) {
                if (database == Database.POSTGRESQL && failure == null && !transaction.isReadOnly()) {
                    new JdbcTemplate(pool).execute(limits.forTransaction());
                }
            }
        };
    }

    /** On PostgreSQL, migrations and restores connect outside the pool, since they may take longer than its limits. */
    @Bean
    FlywayConfigurationCustomizer migrations(Database database, DataSourceProperties settings) {
        return flyway -> {
            flyway.placeholders(Map.of("blob", database.blobType()));
            if (database == Database.POSTGRESQL) {
                // All of an upgrade's migrations in one transaction.
                flyway.group(true);
                flyway.dataSource(settings.determineUrl(), settings.determineUsername(), settings.determinePassword());
            }
        };
    }
}
