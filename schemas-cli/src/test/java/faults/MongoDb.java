package faults;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.bson.Document;

/** A database on the MongoDB of .ci/servers. It is not really filled: the server is told to answer as if it were. */
final class MongoDb implements Store {
    private final String server = Store.server("SCHEMAS_TEST_MONGODB");
    private final MongoClient client = MongoClients.create(server);
    private final String name;

    MongoDb(Path folder) {
        name = Store.nameFor(folder);
        // One that the library made would have a unique index, which refuses a repeated append.
        client.getDatabase(name).createCollection("sales");
    }

    @Override
    public String address() {
        return server + "/" + name + "?appName=" + name;
    }

    @Override
    public List<String> inventory() {
        return client.getDatabase(name).listCollectionNames().into(new ArrayList<>()).stream()
                .sorted()
                .toList();
    }

    @Override
    public void setFull(boolean full) {
        client.getDatabase("admin").runCommand(Document.parse("""
                {configureFailPoint: 'failCommand', mode: '%s',
                 data: {failCommands: ['insert', 'update'], appName: '%s', errorCode: 14031}}
                """.formatted(full ? "alwaysOn" : "off", name)));
    }

    @Override
    public String whenFull() {
        return "OutOfDiskSpace";
    }

    @Override
    public void drop() {
        try (client) {
            client.getDatabase(name).drop();
        }
    }
}
