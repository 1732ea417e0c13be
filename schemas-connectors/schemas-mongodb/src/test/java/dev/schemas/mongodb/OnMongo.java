package dev.schemas.mongodb;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Projections;
import dev.schemas.Job;
import dev.schemas.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty database on the server that .ci/servers starts, and the driver as an independent witness. */
abstract class OnMongo {
    private static MongoClient client;
    static String server;

    @TempDir
    Path folder;

    MongoDatabase database;
    String url;

    @BeforeEach
    void connect() {
        server = System.getenv("SCHEMAS_TEST_MONGODB");
        assumeTrue(
                server != null || System.getenv("CI") != null, "SCHEMAS_TEST_MONGODB is not set; source .ci/servers");
        client = client != null ? client : MongoClients.create(requireNonNull(server, "SCHEMAS_TEST_MONGODB"));
        database = client.getDatabase("test_" + UUID.randomUUID().toString().replace("-", ""));
        url = server + "/" + database.getName();
    }

    @AfterEach
    void drop() {
        if (database != null) {
            database.drop();
        }
    }

    Mongo things() {
        return Mongo.collection(url, "things");
    }

    MongoCollection<BsonDocument> stored() {
        return database.getCollection("things", BsonDocument.class);
    }

    void insert(String... documents) {
        stored().insertMany(Stream.of(documents).map(BsonDocument::parse).toList());
    }

    /** Requires exactly these documents, with these BSON types, apart from their {@code _id}. */
    void assertStored(String... documents) {
        assertThat(stored().find().projection(Projections.excludeId()).into(new ArrayList<>()))
                .containsExactlyElementsOf(
                        Stream.of(documents).map(BsonDocument::parse).toList());
    }

    List<String> collections() {
        return database.listCollectionNames().into(new ArrayList<>());
    }

    Job rejecting() {
        return Job.create().rejects(folder + "/rejects.jsonl").rejectBudget(100_000);
    }

    String rejects() throws IOException {
        return Files.readString(folder.resolve("rejects.jsonl"));
    }

    static List<List<Object>> values(List<Row> rows) {
        return rows.stream().map(Row::values).toList();
    }

    /** Makes the next commands of one kind fail, for the clients of the returned connection string only. */
    String failing(String command, int skip, String how) {
        client.getDatabase("admin")
                .runCommand(Document.parse(
                        "{configureFailPoint: 'failCommand', mode: {skip: %d}, data: {failCommands: ['%s'], appName: '%s', %s}}"
                                .formatted(skip, command, database.getName(), how)));
        return url + "?appName=" + database.getName();
    }
}
