package dev.tripcount.access;

import dev.tripcount.project.Needs;
import dev.tripcount.project.Permission;
import dev.tripcount.project.Projects;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import dev.tripcount.web.Requests;
import dev.tripcount.web.RowTable;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(Requests.API)
@Tag(name = "Access")
@Needs(Permission.ADMINISTER)
record AccessApi(Projects projects, Tokens tokens, Accounts accounts, Roles roles) {
    private static final String TOKENS =
            "Tokens that they could no longer make are revoked. With tokens=hand_on, those become the admin's.";

    record TokenRequest(@Nullable String name, @Nullable String scope) {}

    /** Not a record, whose toString would hand the password to a debug log. */
    static final class UserRequest {
        public @Nullable String password;
    }

    record RoleRequest(@Nullable String role) {}

    @PostMapping("/projects/{project}/tokens")
    @Needs(Permission.MAINTAIN)
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(
            summary = "Make a token, whose secret is shown only this once",
            description =
                    "scope is ci, which uploads and reads only verdicts; upload, which reads everything too; or read.")
    Tokens.Issued issueToken(@PathVariable String project, @RequestBody TokenRequest request) {
        return tokens.issue(projects.get(project), request.name(), request.scope());
    }

    @GetMapping("/projects/{project}/tokens")
    @Needs(Permission.MAINTAIN)
    @Operation(summary = "List tokens, with their last use to the hour")
    Listing<Tokens.Token> tokens(@PathVariable String project, @ParameterObject ListQuery query) {
        return RowTable.of(Tokens.Token.class, tokens.of(projects.get(project)), Tokens.Token::name)
                .list(query);
    }

    @DeleteMapping("/projects/{project}/tokens/{token}")
    @Needs(Permission.MAINTAIN)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Revoke a token")
    void revokeToken(@PathVariable String project, @PathVariable String token) {
        tokens.revoke(projects.get(project), token);
    }

    @GetMapping("/users")
    @Operation(summary = "List users and their roles")
    Listing<Accounts.User> users(@ParameterObject ListQuery query) {
        return RowTable.of(Accounts.User.class, accounts.all(), Accounts.User::name)
                .list(query);
    }

    @PutMapping("/users/{user}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Add a user, or set a new password")
    void putUser(@PathVariable String user, @RequestBody UserRequest request) {
        accounts.put(user, request.password);
    }

    @DeleteMapping("/users/{user}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete a user", description = TOKENS)
    void deleteUser(@PathVariable String user, @RequestParam(name = "tokens", defaultValue = "revoke") String fate) {
        accounts.delete(user, Tokens.Fate.named(fate));
    }

    @PutMapping("/projects/{project}/members/{user}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Make a user a viewer or a maintainer", description = TOKENS)
    void putMember(
            @PathVariable String project,
            @PathVariable String user,
            @RequestParam(name = "tokens", defaultValue = "revoke") String fate,
            @RequestBody RoleRequest request) {
        roles.setForUser(user, projects.get(project), Role.named(request.role()), Tokens.Fate.named(fate));
    }

    @GetMapping("/groups")
    @Operation(summary = "List the roles of the single sign-on provider's groups")
    Listing<Roles.GroupRole> groups(@ParameterObject ListQuery query) {
        return RowTable.of(Roles.GroupRole.class, roles.ofGroups(), Roles.GroupRole::group)
                .list(query);
    }

    @PutMapping("/projects/{project}/groups")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Make a group's members viewers or maintainers", description = TOKENS)
    void putGroup(
            @PathVariable String project,
            @RequestParam String group,
            @RequestParam(name = "tokens", defaultValue = "revoke") String fate,
            @RequestBody RoleRequest request) {
        roles.setForGroup(group, projects.get(project), Role.named(request.role()), Tokens.Fate.named(fate));
    }

    @DeleteMapping("/projects/{project}/groups")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Take a group out of a project", description = TOKENS)
    void deleteGroup(
            @PathVariable String project,
            @RequestParam String group,
            @RequestParam(name = "tokens", defaultValue = "revoke") String fate) {
        roles.setForGroup(group, projects.get(project), null, Tokens.Fate.named(fate));
    }

    @DeleteMapping("/projects/{project}/members/{user}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Take a user out of a project", description = TOKENS)
    void deleteMember(
            @PathVariable String project,
            @PathVariable String user,
            @RequestParam(name = "tokens", defaultValue = "revoke") String fate) {
        roles.setForUser(user, projects.get(project), null, Tokens.Fate.named(fate));
    }
}
