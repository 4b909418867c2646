package parser

import "testing"

func TestOslo(t *testing.T) {
	f := recordChecker(t, testOrigin())
	const info, got = osloAt + "INFO heat.engine.stack ", "oslo info 09:14:02.123 heat-engine #77 logger=heat.engine.stack "
	f(info+"[-] hello", got+"«hello»")
	f(info+"[None "+testRequest+" alice - - - - -] x [y] z", got+"request=R user=alice «x [y] z»")
	f(info+"["+testGlobal+" "+testRequest+" u p - - default default] x", got+"global=G request=R user=u project=p «x»")
	f(info+"["+testRequest+" u p - default default] [instance: "+testUUID+"] x", got+"request=R user=u project=p instance=U «x»")
	f(info+"[None "+testRequest+" Ann Lee - - - - -] x", got+"request=R user=Ann Lee «x»")
	f(info+"["+testRequest+" - Big Data - - -] x", got+"request=R project=Big Data «x»")
	f(info+"["+testRequest+" bob Big Data - default default] x", got+"request=R user=bob project=Big Data «x»")
	f(info+"["+testRequest+" ] x", got+"request=R «x»")
	f(info+"[-] one\ntwo\n\n"+info+"[-]", got+"«one\ntwo»", got+"«»")
	f("14:02.123 77 INFO heat.engine.stack [-] x", "oslo info heat-engine #77 logger=heat.engine.stack «x»")

	const debug = "oslo debug 09:14:02.123 nova-compute #77 logger=nova.compute.x "
	f(osloAt+"DEBUG nova.compute.x [-] a b run /usr/lib/python3/x.py:41", debug+"«a b»")
	f(osloAt+"DEBUG nova.compute.x [-] a\nb run /x.py:41\n"+osloAt+"ERROR nova.compute.x Boom", debug+"«a\nb\nBoom»")
	f(osloAt+"DEBUG nova.compute.x [-] no suffix 41", debug+"«no suffix 41»")

	const failed = "oslo info 09:14:02.123 heat-engine #77 logger=heat.engine.resource "
	const orphan = "oslo error 09:14:02.123 heat-engine #77 logger=heat.engine.resource "
	f(osloAt+"INFO heat.engine.resource [-] CREATE\n"+osloTrace+"  f()\n"+osloTrace+"[SQL: x]\nbare\n"+osloTrace, failed+"«CREATE\n  f()\n[SQL: x]\nbare»")
	f(osloTrace+"  f()\n"+osloAt+"TRACE heat.engine.resource [instance: "+testUUID+"] E: x", orphan+"instance=U «  f()\nE: x»")
	f(info+"[-] a\n"+osloTrace+"b", got+"«a»", orphan+"«b»")
	f(osloTrace+"a\n2026-03-02 09:14:02.123 78 ERROR heat.engine.resource b", orphan+"«a»", "oslo error 09:14:02.123 heat-engine #78 logger=heat.engine.resource «b»")

	f("Mar 02 09:14:02.5 h devstack@h-eng.service[9]: DEBUG heat.engine.x [None "+testRequest+" demo bob] a {{(pid=9) f /x.py:1}}",
		"oslo debug 09:14:02.5 @h heat-engine #9 logger=heat.engine.x request=R user=bob project=demo «a»")
	f("CRITICAL nova [-] Unhandled\nERROR nova E: x", "oslo critical nova logger=nova «Unhandled\nE: x»")
	f("2026-03-02 09:14:02.123 ^[[00;32mDEBUG heat.api.x [^[[01;36m"+testRequest+" ^[[00;36mdemo bob^[[00;32m] ^[[01;35m^[[00;32ma^[[00m ^[[00;33mfrom (pid=9) f /x.py:1^[[00m",
		"oslo debug 09:14:02.123 heat-api logger=heat.api.x request=R user=bob project=demo «a»")
	f("ERROR Unable to install. Abort.\nINFO see x.y", "text «ERROR Unable to install. Abort.»", "text «INFO see x.y»")
}

func TestOsloJSON(t *testing.T) {
	f := recordChecker(t, testOrigin())
	f(`{"message": "a \"b\"", "asctime": "2026-03-02 10:14:02", "name": "heat.engine.x", "levelname": "INFO", "created": 1772442842.5, "process": 7, `+
		`"traceback": ["T:", "E: \u00e9"], "hostname": "h", "error_summary": "", "context": {"user_name": null, "username": "al", "request_id": "`+testRequest+`", "project_id": "p"}}`,
		"oslo-json info 09:14:02.5 @h heat-engine #7 logger=heat.engine.x request=R user=al project=p «a \"b\"\nT:\nE: é» [0 0 0]")
	f(`{"message": "a", "time": "2026-03-02 09:14:02", "name": "x", "level": "ERROR", "funcname": "f", "traceback": "T:\nE: x\n", "error_summary": "E: x", "extra": {"request_id": "r"}}`,
		"oslo-json error 09:14:02 x logger=x request=r «a: E: x\nT:\nE: x» [0 0 0]")
	f(`{"some": "object"}`, `text «{"some": "object"}»`)
}

func TestKlog(t *testing.T) {
	f := recordChecker(t, testOrigin())
	const got, caller = "klog error 09:14:02.123456 #1 ", " caller=controller.go:474"
	f(klogAt+"m-0: failed: 409\n{\"a\": 1}", got+"«m-0: failed: 409\n{\"a\": 1}»"+caller)
	f(klogAt+"plain\n[preflight] next", got+"«plain»"+caller, "text «[preflight] next»")
	f(klogAt+`"x" is not valid`, got+`«"x" is not valid»`+caller)
	f(klogAt+`"Failed" err="a \"b\"\nc" M="ns/n" worker count=10 reconcileID="`+testUUID+`"`+"\nprose",
		got+"request=U «Failed: a \"b\"\nc»"+caller+" err=a \"b\"\nc M=ns/n worker count=10 reconcileID=U [0 0]", "text «prose»")
	f(klogAt+"\"Failed\" err=<\n\tone\n\t  two\n > k=\"v\" b=<\n\tx\n >\nafter", got+"«Failed: one\n  two»"+caller+" err=one\n  two k=v b=x [1 2]", "text «after»")
	f(klogAt+`"e" logger="events" object={"kind":"K","namespace":"ns","name":"n","uid":"u"} s={A:1 B:{C:2}} o={Namespace:ns Name:n}`,
		got+"logger=events «e»"+caller+" logger=events object=K/ns/n s={A:1 B:{C:2}} o=ns/n")
	f(klogAt+`"controller-runtime/metrics: up"`, got+"logger=controller-runtime/metrics «up»"+caller)
	f(klogAt+`"Failed" err="got {"a": "b"} back" k="v" ...`, got+`«Failed: got {"a": "b"} back ...»`+caller+` err=got {"a": "b"} back k=v`)
	f(klogAt+`"Failed" err="cut sho`, got+"«Failed: cut sho»"+caller+" err=cut sho")
	f(klogAt+`controller/m "msg"="Failed" "error"="no" "reconciler kind"="M" "request"={"Namespace":"ns","Name":"n"}`,
		got+"logger=controller/m «Failed: no»"+caller+" error=no reconciler kind=M request=ns/n")
	f(klogAt+`controllers/M/namespace=ns/machine=n "level"=0 "msg"="hi"  "error"=null`, got+"logger=controllers/M «hi»"+caller+" namespace=ns machine=n error=null")
	f(klogAt+` "msg"="hi"`, got+"«hi»"+caller)
	f(`"Reconciler error" err="no" k="v"`, "klog error «Reconciler error: no» err=no k=v")
	f(`ERROR Reconciler error err="no" controller="c"`, "klog error «Reconciler error: no» err=no controller=c")
	f(`events "msg"="Warning" "message"="no"`, "klog logger=events «no» message=no type=Warning")
	f("I0302 9:14:02.5 1 a.go:1] x\nerror: no", "klog info 09:14:02.5 #1 «x» caller=a.go:1", "text «error: no»")
	f(`actuator.go:12] Machine error`, "klog «Machine error» caller=actuator.go:12")

	f(`{"ts":1772442842123.5,"caller":"c.go:1","msg":"Failed","M":{"name":"n","namespace":"ns"},"name":"a","name":"b","err":"no"}`,
		"klog-json error 09:14:02.1235 «Failed: no» caller=c.go:1 M=ns/n name=a name=b err=no")
	f(`{"ts":1772442842123.5,"msg":"hi","v":2,"err":"no"}`, "klog-json info 09:14:02.1235 «hi: no» err=no")
	f(`{"level":"warn","ts":1.7724428425e+09,"logger":"a","msg":"hi"}`, "klog-json warning 09:14:02.5 logger=a «hi» logger=a")
	f(`{"level":"error","ts":"2026-03-02T10:14:02+01:00","msg":"hi","error":"no"}`, "klog-json error 09:14:02 «hi: no» error=no")
	f("2026-03-02T09:14:02Z\tERROR\tsetup\tFailed\t{\"error\": \"no\"}", "klog-json error 09:14:02 logger=setup «Failed: no» error=no")
	f(`time="2026-03-02T09:14:02Z" level=warning msg="Failed, retrying" n=1`, "klog warning 09:14:02 «Failed, retrying» n=1")
	f(`level=error msg=Error: no quota`, "klog error «Error: no quota»")

	const dump = "panic: nil map [recovered]\n\tpanic: nil map\n[signal SIGSEGV]\n\ngoroutine 1 [running]:\nmain.(*T).f(0x1, {0x2, 0x3})\n\t/m.go:1 +0x1\ncreated by main.g"
	f(dump+"\nStarting again", "go-panic critical «"+dump+"»", "text «Starting again»")
}

func TestAgent(t *testing.T) {
	f := recordChecker(t, testOrigin())
	const node, got = "Mar 02 09:20:00 c-master-0 podman[5]: ", "@c-master-0 heat-container-agent #5 "
	f(node+"[2026-03-02 09:19:59,000] (heat-config) [DEBUG] [2026-03-02 09:14:02,500] (hook) [ERROR] failed", "agent error 09:14:02.5 "+got+"logger=hook «failed»")
	f(node+"INFO:os-refresh-config:Completed", "agent info 09:20:00 "+got+"logger=os-refresh-config «Completed»")
	f(node+"[2026/03/02 12:14:02 AM] [INFO] writing", "agent info 00:14:02 "+got+"logger=os-apply-config «writing»")
	f(node+"dib-run-parts Mon Mar  2 09:14:02 UTC 2026 Running x", "agent 09:14:02 "+got+"logger=dib-run-parts «Running x»")
	f(node+osloAt+"WARNING os_collect_config.heat [-] no\n"+node+"+ true",
		"oslo warning 09:14:02.123 @c-master-0 heat-container-agent #77 logger=os_collect_config.heat «no»", "journal 09:20:00 "+got+"«+ true»")
	f(node+"Traceback (most recent call last):\n"+node+"  File \"x\"\n"+node+"KeyError: 'pem'\n"+node+"Done: 1",
		"journal 09:20:00 "+got+"«Traceback (most recent call last):\n  File \"x\"\nKeyError: 'pem'»", "journal 09:20:00 "+got+"«Done: 1»")
	f(node+klogAt+"x", "klog error 09:14:02.123456 @c-master-0 podman #1 «x» caller=controller.go:474")
	f("Mar 02 09:20:00 ctl podman[5]: hello", "journal 09:20:00 @ctl podman #5 «hello»")
	f("ctl runc[5]: Source [heat] Unavailable.", "journal @ctl heat-container-agent #5 «Source [heat] Unavailable.»")

	f = recordChecker(t, &Origin{Service: "heat-config-script"})
	f("+ curl\n 0 \r 100\nTraceback (most recent call last):\n  File \"x\"\nKeyError: 1\n"+klogAt+"x",
		"script heat-config-script «+ curl»", "script heat-config-script « 0 \r 100»",
		"script heat-config-script «Traceback (most recent call last):\n  File \"x\"\nKeyError: 1»", "script heat-config-script «"+klogAt+"x»")
}

func TestOtherBodies(t *testing.T) {
	f := recordChecker(t, testOrigin())
	f("2026-03-02 09:14:02,500 - util.py[WARNING]: Failed\nnext", "cloud-init warning 09:14:02.5 cloud-init logger=util.py «Failed»", "text «next»")
	f("[   12.34] cloud-init[9]: no route", "cloud-init cloud-init #9 «no route»")
	f("[    4.100000] ignition[7]: GET error\n[    5.000000] eth0: link up", "console ignition #7 «GET error»", "console «eth0: link up»")
	f("[\x1b[0;1;31mFAILED\x1b[0m] Failed to start\nSending discover...", "console «[FAILED] Failed to start»", "console «Sending discover...»")
	f("[0;1;31m[0mIgnition 0.33.0", "console «Ignition 0.33.0»")

	const access = `«"GET /v1/x HTTP/1.1" 404» method=GET path=/v1/x status=404 client=10.0.0.1`
	f(`10.0.0.1 - - [02/Mar/2026:10:14:02 +0100] "GET /v1/x HTTP/1.1" 404 12 "-" "curl"`, "http 09:14:02 "+access)
	f(`[pid: 7|app: 0|req: 1/1] 10.0.0.1 () {40 vars in 9 bytes} [Mon Mar  2 09:14:02 2026] GET /v1/x => generated 1 bytes in 2 msecs (HTTP/1.1 404) 5 headers`, "http 09:14:02 #7 "+access)
	f("[Mon Mar 02 09:14:02.500000 2026] [wsgi:error] [pid 7:tid 8] [remote 10.0.0.1:5] Timeout", "http error 09:14:02.5 #7 «Timeout»")
	f("2026-03-02 09:14:02.500000 mod_wsgi (pid=7): failed", "http 09:14:02.5 «mod_wsgi (pid=7): failed»")

	f("2026-03-02 09:14:02.500000+00:00 [error] <0.1.0> closing", "text error 09:14:02.5 «closing»")
	f("=ERROR REPORT==== 2-Mar-2026::09:14:02 ===\nclosing", "text error 09:14:02 «=ERROR REPORT==== 2-Mar-2026::09:14:02 ===\nclosing»")
	f("2026-03-02  9:14:02 140234 [Warning] Aborted", "text warning 09:14:02 «Aborted»")
	f("2026-03-02T09:14:02.500000Z 0 [ERROR] [MY-1] no", "text error 09:14:02.5 «[MY-1] no»")
	f("2026/03/02 09:14:02 http: TLS error", "text 09:14:02 «http: TLS error»")

	f("Mar  2 09:14:02 h systemd[1]: a\n-- Subject: b\nMar  2 09:14:02 h systemd[1]: c", "journal 09:14:02 @h systemd #1 «a»", "journal 09:14:02 @h systemd #1 «c»")
	f("Mar  2 09:14:02 h podman[1]: "+osloAt+"INFO heat.engine.x [-] a\nMar  2 09:14:09 h podman[1]: b",
		"oslo info 09:14:02.123 @h heat-engine #77 logger=heat.engine.x «a»", "journal 09:14:09 @h podman #1 «b»")
	for _, text := range []string{"resources[0]: Timed out", "main.go:12: undefined", "http://h/x.log:80:a", "see x.log: it is there", "10.0.0.1:6443: refused", "[1] 23"} {
		f(text, "text «"+text+"»")
	}
}
