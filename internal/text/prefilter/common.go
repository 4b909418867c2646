package prefilter

// commonText is the everyday vocabulary of OpenStack and Kubernetes logs. Its
// grams are the last choice for standing in for a literal. It affects speed only.
const commonText = ` INFO DEBUG WARNING ERROR heat.engine.resource heat.engine.service heat.engine.stack ` +
	`/usr/lib/python3/dist-packages/ site-packages keystoneauth1/session.py novaclient neutronclient ` +
	`oslo_messaging oslo_concurrency.lockutils scheduler Task running starting started complete completed ` +
	`successfully Stack CREATE_IN_PROGRESS update delete creating created_at updated_at status state ` +
	`request response -H "Content-Type: application/json" -H "Accept: application/json" User-Agent: python- ` +
	`X-Auth-Token: x-openstack-request-id: req- OpenStack-API-Version: Content-Length: Connection: keep-alive ` +
	`http://127.0.0.1 https:// HTTP/1.1" 200 GET POST /v2.1/servers/ compute network subnet ports volume image ` +
	`flavor instance security_groups project_id tenant_id user_id "name": "description": "links": [{"href": ` +
	`"metadata": null, false, true, address template parameters properties attributes validate validating ` +
	`resources config configuration controller Reconciling reconcileID namespace cluster.x-k8s.io machine ` +
	`infrastructure kubernetes kube-system kubelet container podman system.slice region master node default message for the with ` +
	`from to the in the is not of the and seconds waiting acquired released lock check traversal 00000000 `

// A gramSet is a small lossy set of grams.
type gramSet [512]uint64

func (s *gramSet) has(gram uint64) bool {
	h := gram * multiplier >> 49
	return s[h>>6]&(1<<(h&63)) != 0
}

// commonGrams returns the grams of commonText at the tier's width.
func (t *tier) commonGrams() *gramSet {
	s, text := new(gramSet), []byte(commonText)
	for at := 0; at+t.width <= len(text); at++ {
		h := t.gram(text, at) * multiplier >> 49
		s[h>>6] |= 1 << (h & 63)
	}
	return s
}
