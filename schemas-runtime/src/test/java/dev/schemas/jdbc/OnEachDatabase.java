package dev.schemas.jdbc;

import dev.schemas.type.Trait;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each test of a subclass on an empty database of each kind. */
@ParameterizedClass
@EnumSource(Server.class)
abstract class OnEachDatabase {
    static final Trait KEY = new Trait.Key();

    @Parameter
    Server server;

    TestDatabase database;

    @BeforeEach
    void open(@TempDir Path folder) throws SQLException {
        database = server.open(folder);
    }

    @AfterEach
    void close() throws SQLException {
        if (database != null) {
            database.close();
        }
    }
}
