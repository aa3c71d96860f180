package dev.tripcount.access;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.project.Permission;
import dev.tripcount.project.Project;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import dev.tripcount.web.Inputs;
import dev.tripcount.web.Problem;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Who has which role in a project: by name, or through one of the provider's groups. The higher counts. */
@Service
record Roles(JdbcClient jdbc, Writes writes, Accounts accounts, Tokens tokens) {

    /** A table of accounts, projects and roles. */
    static final String HELD = "(select account, project, role from membership union all select account, project, role"
            + " from account_group g join group_role r on r.group_name = g.group_name) held";

    static final int LONGEST_GROUP = 255;

    /** Stands for the groups of someone of whom the provider would not say. They give no role. */
    static final Set<String> UNLISTED = Set.of("(groups that the provider did not list)");

    public record GroupRole(String group, String project, Role role) {}

    /** @param group null for a role that was given by name */
    public record Held(
            String account,
            String project,
            Role role,
            @Nullable String group) {}

    Permission permission(String name, @Nullable String project) {
        if (name.equals(Accounts.ADMIN)) {
            return Permission.ADMINISTER;
        }
        return jdbc
                .sql("select role from " + HELD + " where account = ? and project = ?")
                .params(name, requireNonNullElse(project, "").replace('\0', ' '))
                .query((row, number) -> Role.valueOf(row.getString(1)).permission())
                .list()
                .stream()
                .max(Comparator.naturalOrder())
                .orElse(Permission.ENTER);
    }

    /**
     * A null role takes the user out of the project. Only a maintainer keeps the tokens that they made there.
     *
     * @return how many tokens met that fate
     */
    int setForUser(String name, Project project, @Nullable Role role, Tokens.Fate fate) {
        return writes.get(Locks.accounts().and(Locks.inside(project.name())), () -> {
            jdbc.sql("delete from membership where account = ? and project = ?")
                    .params(accounts.existing(name), project.name())
                    .update();
            if (role != null) {
                jdbc.sql("insert into membership (account, project, role) values (?, ?, ?)")
                        .params(name, project.name(), role.name())
                        .update();
            }
            return settleTokens(name, project.name(), fate);
        });
    }

    /** The same for all the members of a group. */
    int setForGroup(@Nullable String name, Project project, @Nullable Role role, Tokens.Fate fate) {
        String group = Inputs.label("group", name);
        if (group == null) {
            throw Problem.badRequest("Name the group, exactly as the provider gives it.")
                    .at("group");
        }
        return writes.get(Locks.accounts().and(Locks.inside(project.name())), () -> {
            jdbc.sql("delete from group_role where group_name = ? and project = ?")
                    .params(group, project.name())
                    .update();
            if (role != null) {
                jdbc.sql("insert into group_role (group_name, project, role) values (?, ?, ?)")
                        .params(group, project.name(), role.name())
                        .update();
            }
            return column("select account from account_group where group_name = ?", group).stream()
                    .mapToInt(member -> settleTokens(member, project.name(), fate))
                    .sum();
        });
    }

    /** Records what the provider says now. Tokens go with the role that made them, if that is known to be gone. */
    void setGroups(String name, Set<String> groups) {
        if (groups.equals(Set.copyOf(column("select group_name from account_group where account = ?", name)))) {
            return;
        }
        writes.run(Locks.accounts(), () -> {
            jdbc.sql("delete from account_group where account = ?").param(name).update();
            groups.forEach(group -> jdbc.sql(
                            "insert into account_group (account, group_name) select name, ? from account where name = ?")
                    .params(group, name)
                    .update());
            if (!groups.equals(UNLISTED)) {
                column("select distinct project from token where created_by = ?", name)
                        .forEach(project -> settleTokens(name, project, Tokens.Fate.REVOKE));
            }
        });
    }

    /** By account. */
    Map<String, List<Held>> held() {
        return jdbc
                .sql(
                        "select account, project, role, null from membership union all select account, project, role, g.group_name"
                                + " from account_group g join group_role r on r.group_name = g.group_name order by 2, 3")
                .query((row, number) ->
                        new Held(row.getString(1), row.getString(2), Role.valueOf(row.getString(3)), row.getString(4)))
                .list()
                .stream()
                .collect(Collectors.groupingBy(Held::account));
    }

    List<GroupRole> ofGroups() {
        return jdbc.sql("select group_name, project, role from group_role order by group_name, project")
                .query((row, number) ->
                        new GroupRole(row.getString(1), row.getString(2), Role.valueOf(row.getString(3))))
                .list();
    }

    private int settleTokens(String name, String project, Tokens.Fate fate) {
        return permission(name, project).includes(Permission.MAINTAIN) ? 0 : tokens.settle(name, project, fate);
    }

    private List<String> column(String query, String value) {
        return jdbc.sql(query)
                .param(value)
                .query((row, number) -> row.getString(1))
                .list();
    }
}
