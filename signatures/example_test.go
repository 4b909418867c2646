package signatures_test

import (
	"fmt"
	"log"

	"github.com/loglens/loglens/signatures"
)

func Example() {
	db, err := signatures.Load()
	if err != nil {
		log.Fatal(err)
	}
	m, ok := db.Match("heat-engine", "Forbidden: Quota exceeded for cores: Requested 8, but already used 18 of 20 cores")
	if ok {
		fmt.Println(m.Signature.ID, m.Signature.Role, m.Signature.Category, m.Values["what"])
	}
	// Output: nova-quota-exceeded cause quota cores
}

func ExampleCommand() {
	values := map[string]string{"image": "Fedora CoreOS"}
	fmt.Println(signatures.Command("openstack image show {image} --os-project-id {project}", func(name string) string { return values[name] }))
	// Output: openstack image show 'Fedora CoreOS' --os-project-id PROJECT
}
