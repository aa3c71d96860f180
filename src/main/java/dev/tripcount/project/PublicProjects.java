package dev.tripcount.project;

import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Tells which projects anyone may read. It is apart from {@link Projects}, which asks for the permissions that depend on it. */
@Component
public class PublicProjects {
    private final JdbcClient jdbc;

    PublicProjects(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public boolean include(String project) {
        return !jdbc.sql("select name from project where name = ? and is_public")
                .param(project.replace('\0', ' '))
                .query()
                .listOfRows()
                .isEmpty();
    }

    public boolean exist() {
        return !jdbc.sql("select name from project where is_public limit 1")
                .query()
                .listOfRows()
                .isEmpty();
    }
}
